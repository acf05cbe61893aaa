; The structurizer nests two loops on one header here, and lanes leave the inner one at different
; times.
; Replay: wavesel-fuzz --gpu=gfx1100 -O0 FILE
source_filename = "fuzz"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: nounwind
define amdgpu_kernel void @fuzz(ptr addrspace(1) %0, ptr addrspace(1) %1, i32 %2) #0 {
entry:
  %3 = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %4 = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %5 = mul i32 %4, 72, !guard !1
  %item = add i32 %5, %3, !guard !1
  %6 = mul i32 %item, 2048, !guard !1
  %7 = zext i32 %6 to i64, !guard !1
  %slice = getelementptr i8, ptr addrspace(1) %0, i64 %7
  %8 = icmp ult i32 %2, 1
  br i1 %8, label %b0, label %b1

b0:                                               ; preds = %b3, %entry
  %left.0 = phi i32 [ 24, %entry ], [ %12, %b3 ], !guard !1
  %9 = sub i32 %left.0, 1, !guard !1
  br label %b1

b1:                                               ; preds = %b4, %b0, %entry
  %left.1 = phi i32 [ %9, %b0 ], [ %15, %b4 ], [ 24, %entry ], !guard !1
  %10 = sub i32 %left.1, 1, !guard !1
  br label %b3

b2:                                               ; preds = %b4, %b4
  %11 = sub i32 %15, 1, !guard !1
  br label %b3

b3:                                               ; preds = %b3, %b2, %b1
  %left.2 = phi i32 [ %10, %b1 ], [ %11, %b2 ], [ %12, %b3 ], !guard !1
  %12 = sub i32 %left.2, 1, !guard !1
  %13 = icmp sgt i32 %12, -1, !guard !1
  %14 = select i1 %13, i32 %item, i32 4, !guard !1
  switch i32 %14, label %b4 [
    i32 0, label %b7
    i32 1, label %b3
    i32 2, label %b0
    i32 3, label %b7
  ]

b4:                                               ; preds = %b3
  %15 = sub i32 %12, 1, !guard !1
  %16 = icmp sgt i32 %15, -1, !guard !1
  %17 = select i1 %16, i32 0, i32 4, !guard !1
  switch i32 %17, label %b5 [
    i32 0, label %b1
    i32 1, label %b8
    i32 2, label %b2
    i32 3, label %b2
  ]

b5:                                               ; preds = %b4
  %18 = getelementptr i8, ptr addrspace(1) %slice, i64 512
  store i32 0, ptr addrspace(1) %18, align 4
  ret void

b7:                                               ; preds = %b3, %b3
  ret void

b8:                                               ; preds = %b4
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 2023}
!1 = !{}
