; Four unsigned byte products added to an accumulator become one dot-product instruction.
; gpu: gfx906 gfx908 gfx942 gfx950 gfx1100 gfx1150
; must: v_dot4

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 19 0x3f80d 901 1929
; arg_in: 1 buffer uint[4] 0x4030201 0xffffffff 0x80017f00 0x10203040
; arg_in: 2 buffer uint[4] 0x1010101 0xffffffff 0x2ff0380 0xa0b0c0d
; arg_in: 3 uint 9

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %as, ptr addrspace(1) %bs, i32 %start) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a.p = getelementptr i32, ptr addrspace(1) %as, i32 %id
  %a = load i32, ptr addrspace(1) %a.p
  %b.p = getelementptr i32, ptr addrspace(1) %bs, i32 %id
  %b = load i32, ptr addrspace(1) %b.p
  %a0 = and i32 %a, 255
  %a.s1 = lshr i32 %a, 8
  %a1 = and i32 %a.s1, 255
  %a.s2 = lshr i32 %a, 16
  %a2 = and i32 %a.s2, 255
  %a.s3 = lshr i32 %a, 24
  %a3 = and i32 %a.s3, 255
  %b0 = and i32 %b, 255
  %b.s1 = lshr i32 %b, 8
  %b1 = and i32 %b.s1, 255
  %b.s2 = lshr i32 %b, 16
  %b2 = and i32 %b.s2, 255
  %b.s3 = lshr i32 %b, 24
  %b3 = and i32 %b.s3, 255
  %m0 = mul i32 %a0, %b0
  %m1 = mul i32 %a1, %b1
  %m2 = mul i32 %a2, %b2
  %m3 = mul i32 %a3, %b3
  %s0 = add i32 %m0, %start
  %s1 = add i32 %s0, %m1
  %s2 = add i32 %s1, %m2
  %r = add i32 %s2, %m3
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
