; Half of a long scalar load is repeated in place of a reload, on a GPU whose offsets count words.
; Replay: wavesel-fuzz --gpu=gfx600 -O1 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <32 x i32> %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %5 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 3040
  %6 = load <32 x i32>, ptr addrspace(1) %5, align 16
  %7 = getelementptr i64, ptr addrspace(1) %in, i32 %item
  %8 = load i64, ptr addrspace(1) %7, align 8
  br label %loop

loop:                                             ; preds = %loop, %entry
  %v.0 = phi <32 x i32> [ %1, %entry ], [ %14, %loop ]
  %i = phi i32 [ 0, %entry ], [ %15, %loop ], !guard !1
  %9 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 848
  %10 = load <16 x i32>, ptr addrspace(1) %9, align 16
  %11 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 48
  %12 = load <16 x i32>, ptr addrspace(4) %11, align 16
  %13 = icmp slt <16 x i32> %10, %12
  %14 = or <32 x i32> %v.0, %6
  %15 = add i32 %i, 1, !guard !1
  %16 = icmp ult i32 %i, 0, !guard !1
  br i1 %16, label %loop, label %exit

exit:                                             ; preds = %loop
  %17 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 544
  store i64 %8, ptr addrspace(1) %17, align 16
  %18 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 576
  store <32 x i32> %v.0, ptr addrspace(1) %18, align 16
  %19 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 720
  store <16 x i8> zeroinitializer, ptr addrspace(1) %19, align 16
  %20 = zext <16 x i1> %13 to <16 x i8>
  %21 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 736
  store <16 x i8> %20, ptr addrspace(1) %21, align 16
  %22 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 752
  store <32 x i32> %14, ptr addrspace(1) %22, align 16
  %23 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 880
  store <32 x i32> %6, ptr addrspace(1) %23, align 16
  %24 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1088
  store <32 x i32> %14, ptr addrspace(1) %24, align 16
  %25 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1216
  store <32 x i32> %6, ptr addrspace(1) %25, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind "amdgpu-num-sgpr"="32" "amdgpu-num-vgpr"="32" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1253610177}
!1 = !{}
