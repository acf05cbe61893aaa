; A VGPR that inline assembly names in whole-wave mode does not hold the value of a waiting lane.
; gpu: gfx900 gfx1100
; flags: -wavesel-pipeline=lean

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer uint[4] 8 9 102 103

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a = add i32 %id, 100
  %c = icmp ult i32 %id, 2
  br i1 %c, label %then, label %join
then:
  %s = call i32 @llvm.amdgcn.set.inactive.i32(i32 %id, i32 0)
  %t = call i32 asm "v_mov_b32 v1, 8\0Av_or_b32 $0, v1, $1", "=v,v,~{v1}"(i32 %s)
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %t)
  br label %join
join:
  %r = phi i32 [%a, %entry], [%w, %then]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %p
  ret void
}
