; gpu: gfx1100 gfx1200
; expect: Only the two low bits of the amount count, even if it has the bits of the inline float 1/(2 pi).

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[1] 0x77665544
; arg_in: 1 uint 0x88776655
; arg_in: 2 buffer uint[1] 0x44332211

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %a, ptr addrspace(1) %in) {
  %b = load volatile i32, ptr addrspace(1) %in
  %r = call i32 @llvm.amdgcn.alignbyte(i32 %a, i32 %b, i32 u0x3e22f983)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
