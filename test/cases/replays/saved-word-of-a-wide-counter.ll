; The value saved for after a loop is one word of a scalar pair.
; Replay: wavesel-fuzz --gpu=gfx1150 -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, i32 %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %5 = getelementptr i64, ptr addrspace(1) %in, i32 %item
  %6 = load i32, ptr addrspace(1) %5, align 8
  %7 = and i32 %6, 7, !guard !1
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i32 [ 0, %entry ], [ %13, %loop ], !guard !1
  %8 = sext i32 %i to i64
  %9 = call i32 @llvm.amdgcn.readfirstlane.i32(i32 0), !guard !1
  %10 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 752
  %11 = load i32, ptr addrspace(1) %10, align 4, !guard !1
  %12 = call i64 @llvm.amdgcn.permlane16.i64(i64 %8, i64 0, i32 %9, i32 %11, i1 false, i1 false)
  %13 = add i32 %i, 1, !guard !1
  %14 = icmp ult i32 %i, %7, !guard !1
  br i1 %14, label %loop, label %exit

exit:                                             ; preds = %loop
  %15 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 672
  store i64 %12, ptr addrspace(1) %15, align 16
  %16 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 720
  store i32 %i, ptr addrspace(1) %16, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i32 @llvm.amdgcn.readfirstlane.i32(i32) #2

declare i64 @llvm.amdgcn.permlane16.i64(i64, i64, i32, i32, i1 immarg, i1 immarg) #3

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 231124}
!1 = !{}
