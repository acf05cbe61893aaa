; A callee that wavesel's back end allocates leaves its caller's VGPRs alone when it copies AGPRs.
; gpu: gfx908
; flags: -wavesel-pipeline=lean

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[4] 7 7 7 7
; arg_in: 1 uint 7

target triple = "amdgcn-amd-amdhsa"

define weak hidden void @nothing() {
  ret void
}

define weak hidden void @spreads(ptr addrspace(1) %out, i32 %x) {
  %held = call i32 asm sideeffect "v_accvgpr_write_b32 $0, $1", "=a,v"(i32 %x)
  %one = insertelement <4 x i32> poison, i32 %held, i32 0
  %all = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer
  %copied = call <4 x i32> asm sideeffect "", "=a,0"(<4 x i32> %all)
  call void @nothing()
  store <4 x i32> %copied, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  call void @spreads(ptr addrspace(1) %out, i32 %x)
  ret void
}
