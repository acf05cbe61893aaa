; A loop stores all words of a tuple, and then leaves them undefined on one way back.
; Replay: wavesel-fuzz --gpu=gfx900 -O2 FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, <5 x i32> %1, <5 x i32> %2) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %3 = mul i32 %group, 72, !guard !1
  %item = add i32 %3, %local, !guard !1
  %4 = mul i32 %item, 2048, !guard !1
  %5 = zext i32 %4 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %5
  %6 = and i32 %group, 3, !guard !1
  br label %carry

carry:                                            ; preds = %untangled, %entry
  %v.0 = phi <5 x i32> [ %2, %entry ], [ %1, %untangled ]
  %i = phi i32 [ 0, %entry ], [ %15, %untangled ], !guard !1
  br label %tangle4

tangle:                                           ; preds = %exit
  %7 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 912
  %8 = load i8, ptr addrspace(4) %7, align 4
  %9 = trunc i8 %8 to i1
  %10 = sub i32 %20, 1, !guard !1
  %11 = icmp sgt i32 %10, -1, !guard !1
  %12 = and i1 %11, %9, !guard !1
  br i1 %12, label %tangle3, label %tangle2

tangle2:                                          ; preds = %tangle
  %13 = sub i32 %10, 1, !guard !1
  br label %tangle3

tangle3:                                          ; preds = %tangle2, %tangle
  %left.1 = phi i32 [ %10, %tangle ], [ %13, %tangle2 ], !guard !1
  %v.2 = phi <5 x i32> [ zeroinitializer, %tangle ], [ %1, %tangle2 ]
  %14 = sub i32 %left.1, 1, !guard !1
  br label %tangle4

tangle4:                                          ; preds = %tangle3, %carry
  %left.2 = phi i32 [ 4, %carry ], [ %14, %tangle3 ], !guard !1
  %v.3 = phi <5 x i32> [ %v.0, %carry ], [ %v.2, %tangle3 ]
  br label %carry11

untangled:                                        ; preds = %exit
  %15 = add i32 %i, 1, !guard !1
  %16 = icmp ult i32 %i, %6, !guard !1
  br i1 %16, label %carry, label %exit13

carry11:                                          ; preds = %carry11, %tangle4
  %i12 = phi i32 [ 0, %tangle4 ], [ %17, %carry11 ], !guard !1
  %17 = add i32 %i12, 1, !guard !1
  %18 = icmp ult i32 %i12, 2, !guard !1
  br i1 %18, label %carry11, label %exit

exit:                                             ; preds = %carry11
  %19 = icmp sge i32 0, %i
  %20 = sub i32 %left.2, 1, !guard !1
  %21 = icmp sgt i32 %20, -1, !guard !1
  %22 = and i1 %21, %19, !guard !1
  %23 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 704
  store <5 x i32> %v.3, ptr addrspace(1) %23, align 16
  br i1 %22, label %tangle, label %untangled

exit13:                                           ; preds = %untangled
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1942966999}
!1 = !{}
