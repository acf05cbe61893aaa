; A permute whose only user is under a branch still reads the lanes that do not take it.
; gpu: gfx1200

; [test]
; kernel_name: k
; global_size: 64
; local_size: 64
; arg_out: 0 buffer uint[4] 103 205 321 432

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) "target-features"="+wavefrontsize64" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a = add i32 %id, 100
  %b = add i32 %id, 200
  %c = add i32 %id, 300
  %d = add i32 %id, 400
  %of.eight = call i32 @llvm.amdgcn.mov.dpp8(i32 %a, i32 3)
  %of.row = call i32 @llvm.amdgcn.permlane16.var(i32 0, i32 %b, i32 5, i1 false, i1 false)
  %of.next.row = call i32 @llvm.amdgcn.permlanex16.var(i32 0, i32 %c, i32 5, i1 false, i1 false)
  %of.other.half = call i32 @llvm.amdgcn.permlane64(i32 %d)
  %first = icmp eq i32 %id, 0
  br i1 %first, label %write, label %end
write:
  %v1 = insertelement <4 x i32> poison, i32 %of.eight, i32 0
  %v2 = insertelement <4 x i32> %v1, i32 %of.row, i32 1
  %v3 = insertelement <4 x i32> %v2, i32 %of.next.row, i32 2
  %v4 = insertelement <4 x i32> %v3, i32 %of.other.half, i32 3
  store <4 x i32> %v4, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
