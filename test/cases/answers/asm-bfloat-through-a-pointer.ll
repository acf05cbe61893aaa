; Inline assembly may store a bfloat through a pointer, in a function that has no other.
; gpu: gfx900 gfx1200

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer ushort[1] 0x4040

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  call void asm "v_mov_b32 $0, 0x4040", "=*v"(ptr addrspace(1) elementtype(bfloat) %out)
  ret void
}
