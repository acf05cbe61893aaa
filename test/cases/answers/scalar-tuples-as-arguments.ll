; No tuple is reloaded over the SGPRs that already hold the first arguments.
; gpu: gfx950
; flags: -O0

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[2] 1 7
; arg_in: 1 buffer int[64] repeat 1 2 3 4 5 6 7 7

target triple = "amdgcn-amd-amdhsa"

define internal <2 x i32> @ends(<32 x i32> inreg %a, <32 x i32> inreg %b) noinline {
  %r = shufflevector <32 x i32> %a, <32 x i32> %b, <2 x i32> <i32 0, i32 63>
  ret <2 x i32> %r
}

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
  %a = load <32 x i32>, ptr addrspace(1) %in, align 16
  %next = getelementptr <32 x i32>, ptr addrspace(1) %in, i32 1
  %b = load <32 x i32>, ptr addrspace(1) %next, align 16
  %r = call <2 x i32> @ends(<32 x i32> inreg %a, <32 x i32> inreg %b)
  store <2 x i32> %r, ptr addrspace(1) %out
  ret void
}
