; gpu: gfx1250
; expect: A negative bfloat is a literal of 16 bits, so the assembler takes it: the reciprocal of -8 is -1/8.

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer ushort[1] 0xbe00

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %r = call bfloat @llvm.amdgcn.rcp.bf16(bfloat -8.0)
  store bfloat %r, ptr addrspace(1) %out
  ret void
}
