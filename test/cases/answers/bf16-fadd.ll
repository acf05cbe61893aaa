; A bfloat addition compiles, is not mistaken for a half addition, and rounds ties to even. Values
; are given as bit patterns.
; gpu: gfx942 gfx1100
; must-not: v_(pk_)?add_f16

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer ushort[4] 0x4040 0x4380 0x4382 0xc010
; arg_in: 1 buffer ushort[4] 0x3f80 0x4380 0x4381 0xc060
; arg_in: 2 buffer ushort[4] 0x4000 0x3f80 0x3f80 0x3fa0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %as, ptr addrspace(1) %bs) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a.p = getelementptr bfloat, ptr addrspace(1) %as, i32 %id
  %a = load bfloat, ptr addrspace(1) %a.p
  %b.p = getelementptr bfloat, ptr addrspace(1) %bs, i32 %id
  %b = load bfloat, ptr addrspace(1) %b.p
  %r = fadd bfloat %a, %b
  %out.p = getelementptr bfloat, ptr addrspace(1) %out, i32 %id
  store bfloat %r, ptr addrspace(1) %out.p
  ret void
}
