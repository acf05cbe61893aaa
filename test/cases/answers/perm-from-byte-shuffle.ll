; A shuffle that picks four bytes out of two words becomes one byte-permute instruction.
; gpu: gfx900 gfx942 gfx1100
; must: v_perm_b32

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 0x4010101 0xffffffff 0x800300ff 0x100c400b
; arg_in: 1 buffer uint[4] 0x4030201 0xffffffff 0x80017f00 0x10203040
; arg_in: 2 buffer uint[4] 0x1010101 0xffffffff 0x2ff0380 0xa0b0c0d

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %as, ptr addrspace(1) %bs) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a.p = getelementptr <4 x i8>, ptr addrspace(1) %as, i32 %id
  %a = load <4 x i8>, ptr addrspace(1) %a.p
  %b.p = getelementptr <4 x i8>, ptr addrspace(1) %bs, i32 %id
  %b = load <4 x i8>, ptr addrspace(1) %b.p
  %r = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 6, i32 0, i32 5, i32 3>
  %out.p = getelementptr <4 x i8>, ptr addrspace(1) %out, i32 %id
  store <4 x i8> %r, ptr addrspace(1) %out.p
  ret void
}
