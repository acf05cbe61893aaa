; gpu: gfx942 gfx1100 gfx1250
; expect: The assembler takes mnemonics in capitals, and they need the same waits.

; [test]
; kernel_name: k
; global_size: 32 1 1
; local_size: 32 1 1
; arg_in: 1 float 4
; arg_out: 0 buffer float[1] 1.25

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %f = uitofp i32 %id to float
  %y = fadd float %f, %x
  %q = call float asm "V_RCP_F32 $0, $1", "=v,v"(float %y)
  %s = fadd float %q, 1.0
  %r = call float asm "V_READFIRSTLANE_B32 $0, $1", "=s,v"(float %s)
  store float %r, ptr addrspace(1) %out
  ret void
}
