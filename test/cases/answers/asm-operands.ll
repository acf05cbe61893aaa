; Inline assembly with SCC as a tied operand, a tied named register, an indirect output and a label.
; gpu: gfx700 gfx1100

; [test]
; kernel_name: k
; global_size: 2
; arg_out: 0 buffer uint[8] 0 5 9 40 0 6 10 40
; arg_in: 1 uint 0

; [test]
; kernel_name: k
; global_size: 2
; arg_out: 0 buffer uint[8] 1 5 9 30 1 6 10 30
; arg_in: 1 uint 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %flag) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = alloca i32, addrspace(5)
  %v0 = call i32 asm "s_nop 0", "={scc},0"(i32 %flag)
  %v1 = call i32 asm "v_mad_u32_u24 v7, v7, 1, 5", "={v7},0"(i32 %id)
  call void asm "v_mad_u32_u24 $0, $1, 1, 9", "=*v,v"(ptr addrspace(5) elementtype(i32) %slot, i32 %id)
  %v2 = load i32, ptr addrspace(5) %slot
  callbr void asm "s_cmp_eq_u32 $0, 0\0As_cbranch_scc1 ${1:l}", "s,!i,~{scc}"(i32 %flag)
      to label %set [label %done]
set:
  br label %done
done:
  %v3 = phi i32 [ 30, %set ], [ 40, %entry ]
  %r0 = insertelement <4 x i32> poison, i32 %v0, i32 0
  %r1 = insertelement <4 x i32> %r0, i32 %v1, i32 1
  %r2 = insertelement <4 x i32> %r1, i32 %v2, i32 2
  %r = insertelement <4 x i32> %r2, i32 %v3, i32 3
  %out.p = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  store <4 x i32> %r, ptr addrspace(1) %out.p
  ret void
}
