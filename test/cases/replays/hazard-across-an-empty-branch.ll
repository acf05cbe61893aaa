; A hazard reaches across a branch whose block is empty, and which is therefore removed.
; Replay: wavesel-fuzz --gpu=gfx1200 -mattr=+wavefrontsize64 -O2 FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %0, ptr addrspace(1) %1, i32 %2) #0 {
entry:
  %3 = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %4 = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %5 = mul i32 %4, 72, !guard !1
  %item = add i32 %5, %3, !guard !1
  %6 = mul i32 %item, 2048, !guard !1
  %7 = zext i32 %6 to i64, !guard !1
  %slice = getelementptr i8, ptr addrspace(1) %0, i64 %7
  %8 = add i32 %2, %4
  %9 = mul i32 %item, 1640531527
  %10 = lshr i32 %8, 27
  %11 = and i32 %10, 3
  %12 = icmp ult i32 %11, 1
  br i1 %12, label %b0, label %b0

b0:                                               ; preds = %entry, %entry
  br label %b1

b1:                                               ; preds = %b2, %b0
  %left.0 = phi i32 [ 24, %b0 ], [ %26, %b2 ], !guard !1
  %own.0 = phi i32 [ %9, %b0 ], [ %25, %b2 ]
  %shared.0 = phi i32 [ %8, %b0 ], [ %23, %b2 ]
  %13 = mul i32 %shared.0, 1664525
  %14 = add i32 %13, 1013904224
  %15 = mul i32 %own.0, 1664525
  %16 = add i32 %15, 1013904224
  %17 = sub i32 %left.0, 1, !guard !1
  %18 = icmp sgt i32 %17, -1, !guard !1
  %19 = lshr i32 %14, 26
  %20 = and i32 %19, 3
  %21 = select i1 %18, i32 %20, i32 4, !guard !1
  switch i32 %21, label %b3 [
    i32 2, label %b2
    i32 3, label %b3
  ]

b2:                                               ; preds = %b1
  %22 = mul i32 %14, 1664525
  %23 = add i32 %22, 1013904225
  %24 = mul i32 %16, 1664525
  %25 = add i32 %24, 1013904225
  %26 = sub i32 %17, 1, !guard !1
  %27 = icmp sgt i32 %26, -1, !guard !1
  %28 = lshr i32 %25, 23
  %29 = and i32 %28, 3
  %30 = select i1 %27, i32 %29, i32 4, !guard !1
  switch i32 %30, label %b3 [
    i32 1, label %b3
    i32 2, label %b1
    i32 3, label %b3
  ]

b3:                                               ; preds = %b2, %b2, %b2, %b1, %b1
  %left.1 = phi i32 [ %26, %b2 ], [ %26, %b2 ], [ %26, %b2 ], [ %17, %b1 ], [ %17, %b1 ], !guard !1
  %own.1 = phi i32 [ %25, %b2 ], [ %25, %b2 ], [ %25, %b2 ], [ %16, %b1 ], [ %16, %b1 ]
  %shared.1 = phi i32 [ %23, %b2 ], [ %23, %b2 ], [ %23, %b2 ], [ %14, %b1 ], [ %14, %b1 ]
  %31 = mul i32 %shared.1, 1664525
  %32 = add i32 %31, 1013904226
  %33 = mul i32 %own.1, 1664525
  %34 = add i32 %33, 1013904226
  %35 = getelementptr i8, ptr addrspace(1) %slice, i64 512
  store i32 %32, ptr addrspace(1) %35, align 4
  %36 = getelementptr i8, ptr addrspace(1) %slice, i64 516
  store i32 %34, ptr addrspace(1) %36, align 4
  %37 = getelementptr i8, ptr addrspace(1) %slice, i64 520
  store i32 %left.1, ptr addrspace(1) %37, align 4
  %38 = zext i1 false to i32
  %39 = getelementptr i8, ptr addrspace(1) %slice, i64 524
  store i32 %38, ptr addrspace(1) %39, align 4
  %40 = getelementptr i8, ptr addrspace(1) %slice, i64 528
  store i32 82, ptr addrspace(1) %40, align 4
  %41 = getelementptr i8, ptr addrspace(1) %slice, i64 532
  store i32 22, ptr addrspace(1) %41, align 4
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1207059314}
!1 = !{}
