; An i1 phi that outlives two nested divergent loops keeps the bit of each lane at -O0.
; Replay: wavesel-fuzz --gpu=gfx942 -O0 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, float %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %5 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 336
  %6 = load <4 x i32>, ptr addrspace(4) %5, align 16
  %7 = call { <4 x i32>, <4 x i1> } @llvm.smul.with.overflow.v4i32(<4 x i32> %6, <4 x i32> %6)
  %8 = extractvalue { <4 x i32>, <4 x i1> } %7, 1
  %9 = and i32 %0, 7, !guard !1
  br label %loop

loop:                                             ; preds = %exit6, %entry
  %v2.0 = phi i1 [ false, %entry ], [ %v2.2, %exit6 ]
  %v.0 = phi i1 [ false, %entry ], [ %v2.2, %exit6 ]
  %i = phi i32 [ 0, %entry ], [ %20, %exit6 ], !guard !1
  %10 = and i32 %local, 3, !guard !1
  br label %loop3

exit:                                             ; preds = %exit6, %loop3
  %11 = zext <4 x i1> %8 to <4 x i8>
  %12 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 560
  store <4 x i8> %11, ptr addrspace(1) %12, align 16
  %13 = sext i1 %v.0 to i8
  %14 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 576
  store i8 %13, ptr addrspace(1) %14, align 16
  %15 = zext i1 %v2.0 to i8
  %16 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 592
  store i8 %15, ptr addrspace(1) %16, align 16
  %17 = zext i1 %v2.2 to i8
  %18 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 624
  store i8 %17, ptr addrspace(1) %18, align 16
  ret void

loop3:                                            ; preds = %stay, %loop
  %v2.2 = phi i1 [ %v2.0, %loop ], [ true, %stay ]
  %i4 = phi i32 [ 0, %loop ], [ %22, %stay ], !guard !1
  %19 = trunc i32 %i4 to i1
  br i1 %19, label %exit, label %stay

exit6:                                            ; preds = %stay
  %20 = add i32 %i, 1, !guard !1
  %21 = icmp ult i32 %i, %9, !guard !1
  br i1 %21, label %loop, label %exit

stay:                                             ; preds = %loop3
  %22 = add i32 %i4, 1, !guard !1
  %23 = icmp ult i32 %i4, %10, !guard !1
  br i1 %23, label %loop3, label %exit6
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare { <4 x i32>, <4 x i1> } @llvm.smul.with.overflow.v4i32(<4 x i32>, <4 x i32>) #2

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 30509}
!1 = !{}
