; On each trip the first remaining lane offers its value, and every lane whose own value is no
; larger leaves. After the loop each lane stores the offer from the trip on which it left, not the
; last offer.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 5 9 5 12
; arg_in: 1 buffer uint[4] 5 9 2 12

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %x.p
  br label %loop

loop:
  %offer = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  %served = icmp ule i32 %x, %offer
  br i1 %served, label %exit, label %loop

exit:
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %offer, ptr addrspace(1) %out.p
  ret void
}
