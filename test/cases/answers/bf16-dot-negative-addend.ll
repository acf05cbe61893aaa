; gpu: gfx1100 gfx1200
; expect: A negative bfloat is a literal of 16 bits, so the assembler takes it: 1 * 2 + 1 * 2 - 3 is 1.

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer ushort[1] 0x3f80
; arg_in: 1 uint 0x3f803f80
; arg_in: 2 buffer uint[1] 0x40004000

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, <2 x bfloat> %a, ptr addrspace(1) %in) {
  %b = load volatile <2 x bfloat>, ptr addrspace(1) %in
  %r = call bfloat @llvm.amdgcn.fdot2.bf16.bf16(<2 x bfloat> %a, <2 x bfloat> %b, bfloat -3.0)
  store bfloat %r, ptr addrspace(1) %out
  ret void
}
