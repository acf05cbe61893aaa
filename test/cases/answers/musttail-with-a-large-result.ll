; A musttail call whose result goes through memory compiles, as a plain call.
; gpu: gfx900 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[1] 42

target triple = "amdgcn-amd-amdhsa"

define internal <33 x i32> @inner(i32 %x) noinline {
  %r = insertelement <33 x i32> zeroinitializer, i32 %x, i32 32
  ret <33 x i32> %r
}

define internal <33 x i32> @outer(i32 %x) noinline {
  %y = add i32 %x, 1
  %r = musttail call <33 x i32> @inner(i32 %y)
  ret <33 x i32> %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %all = call <33 x i32> @outer(i32 41)
  %last = extractelement <33 x i32> %all, i32 32
  store i32 %last, ptr addrspace(1) %out
  ret void
}
