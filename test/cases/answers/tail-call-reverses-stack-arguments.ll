; A tail call reads its own stack arguments before it writes the callee's over them.
; gpu: gfx900
; flags: -wavesel-pipeline=lean

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[4] 4 3 2 1

target triple = "amdgcn-amd-amdhsa"

define hidden void @keep(ptr addrspace(1) %out, <29 x i32> %fill, i32 %a, i32 %b, i32 %c, i32 %d) noinline {
  %1 = insertelement <4 x i32> poison, i32 %a, i32 0
  %2 = insertelement <4 x i32> %1, i32 %b, i32 1
  %3 = insertelement <4 x i32> %2, i32 %c, i32 2
  %4 = insertelement <4 x i32> %3, i32 %d, i32 3
  store <4 x i32> %4, ptr addrspace(1) %out
  ret void
}

define hidden void @reverse(ptr addrspace(1) %out, <29 x i32> %fill, i32 %a, i32 %b, i32 %c, i32 %d) noinline {
  tail call void @keep(ptr addrspace(1) %out, <29 x i32> %fill, i32 %d, i32 %c, i32 %b, i32 %a)
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  call void @reverse(ptr addrspace(1) %out, <29 x i32> zeroinitializer, i32 1, i32 2, i32 3, i32 4)
  ret void
}
