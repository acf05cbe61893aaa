; All branches to the two returns are uniform, although one flag meets a divergent one in a phi.
; Replay: wavesel-fuzz --gpu=gfx1251 -O0 FILE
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
  br label %b1

b1:                                               ; preds = %b16, %entry
  %flag.0 = phi i1 [ false, %entry ], [ true, %b16 ]
  %left.0 = phi i32 [ 23, %entry ], [ %34, %b16 ], !guard !1
  %8 = sub i32 %left.0, 1, !guard !1
  %9 = icmp sgt i32 %8, -1, !guard !1
  %10 = and i1 %9, %flag.0, !guard !1
  %11 = xor i1 %10, true, !guard !1
  br i1 %11, label %b2, label %b16

b2:                                               ; preds = %b1
  %12 = sub i32 %8, 1, !guard !1
  %13 = icmp sgt i32 %12, -1, !guard !1
  %14 = select i1 %13, i32 0, i32 4, !guard !1
  switch i32 %14, label %b14 [
    i32 1, label %b11
    i32 2, label %b3
    i32 3, label %b15
  ]

b3:                                               ; preds = %b2
  %15 = icmp ult i32 %item, 3
  %16 = sub i32 %12, 1, !guard !1
  %17 = icmp sgt i32 %16, -1, !guard !1
  %18 = and i1 %17, false, !guard !1
  %19 = xor i1 %18, true, !guard !1
  br i1 %19, label %b4, label %b15

b4:                                               ; preds = %b3
  %20 = sub i32 %16, 1, !guard !1
  %21 = sub i32 %20, 1, !guard !1
  %22 = sub i32 %21, 1, !guard !1
  br label %b16

b9:                                               ; preds = %b11
  ret void

b11:                                              ; preds = %b2
  %23 = sub i32 %12, 1, !guard !1
  %24 = icmp sgt i32 %23, -1, !guard !1
  %25 = and i1 %24, false, !guard !1
  %26 = xor i1 %25, true, !guard !1
  br i1 %26, label %b17, label %b9

b12:                                              ; preds = %b15
  %27 = sub i32 %31, 1, !guard !1
  %28 = sub i32 %27, 1, !guard !1
  %29 = icmp sgt i32 %28, -1, !guard !1
  %30 = and i1 %29, true, !guard !1
  br i1 %30, label %b16, label %b15

b14:                                              ; preds = %b2
  br label %b18

b15:                                              ; preds = %b12, %b3, %b2
  %flag.3 = phi i1 [ %flag.0, %b2 ], [ true, %b12 ], [ %15, %b3 ]
  %left.6 = phi i32 [ %12, %b2 ], [ %28, %b12 ], [ %16, %b3 ], !guard !1
  %31 = sub i32 %left.6, 1, !guard !1
  %32 = icmp sgt i32 %31, -1, !guard !1
  %33 = and i1 %32, false, !guard !1
  br i1 %33, label %b12, label %b18

b16:                                              ; preds = %b12, %b4, %b1
  %left.7 = phi i32 [ %28, %b12 ], [ %22, %b4 ], [ %8, %b1 ], !guard !1
  %34 = sub i32 %left.7, 1, !guard !1
  %35 = icmp sgt i32 %34, -1, !guard !1
  %36 = and i1 %35, false, !guard !1
  br i1 %36, label %b1, label %b17

b17:                                              ; preds = %b16, %b11
  br label %b18

b18:                                              ; preds = %b17, %b15, %b14
  %flag.6 = phi i1 [ %flag.0, %b14 ], [ false, %b17 ], [ %flag.3, %b15 ]
  %37 = zext i1 %flag.6 to i32
  %38 = getelementptr i8, ptr addrspace(1) %slice, i64 608
  store i32 %37, ptr addrspace(1) %38, align 4
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 764801549}
!1 = !{}
