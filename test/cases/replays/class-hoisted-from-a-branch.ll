; A float's class is the same on every trip of a loop, and only the lanes that take a branch get it.
; Replay: wavesel-fuzz --gpu=gfx1200 -O2 FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, i128 %1, float %2) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %3 = mul i32 %group, 72, !guard !1
  %item = add i32 %3, %local, !guard !1
  %4 = mul i32 %item, 2048, !guard !1
  %5 = zext i32 %4 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %5
  %6 = shl i32 %item, 2, !guard !1
  %7 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %6
  %8 = getelementptr inbounds i8, ptr addrspace(1) %7, i64 1428
  %9 = load float, ptr addrspace(1) %8, align 4
  %10 = zext i32 %0 to i48
  %11 = icmp eq i48 %10, 0
  br i1 %11, label %tangle, label %tangle4

tangle:                                           ; preds = %tangle4, %entry
  %left.0 = phi i32 [ 3, %entry ], [ %17, %tangle4 ], !guard !1
  %12 = call i1 @llvm.is.fpclass.f32(float %9, i32 767)
  %13 = sub i32 %left.0, 1, !guard !1
  %14 = icmp sgt i32 %13, -1, !guard !1
  %15 = and i1 %14, true, !guard !1
  br i1 %15, label %tangle5, label %tangle4

tangle4:                                          ; preds = %tangle5, %tangle, %entry
  %left.1 = phi i32 [ %22, %tangle5 ], [ %13, %tangle ], [ 3, %entry ], !guard !1
  %v.1 = phi i1 [ %v.2, %tangle5 ], [ %12, %tangle ], [ false, %entry ]
  %16 = fcmp oeq float %9, 0.000000e+00
  %17 = sub i32 %left.1, 1, !guard !1
  %18 = icmp sgt i32 %17, -1, !guard !1
  %19 = and i1 %18, %16, !guard !1
  %20 = sext i1 %v.1 to i8
  %21 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 672
  store i8 %20, ptr addrspace(1) %21, align 16
  br i1 %19, label %tangle, label %tangle5

tangle5:                                          ; preds = %tangle4, %tangle
  %left.2 = phi i32 [ %13, %tangle ], [ %17, %tangle4 ], !guard !1
  %v.2 = phi i1 [ %12, %tangle ], [ false, %tangle4 ]
  %22 = sub i32 %left.2, 1, !guard !1
  %23 = icmp sgt i32 %22, -1, !guard !1
  %24 = and i1 %23, true, !guard !1
  br i1 %24, label %tangle4, label %untangled

untangled:                                        ; preds = %tangle5
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i1 @llvm.is.fpclass.f32(float, i32 immarg) #2

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1820697462}
!1 = !{}
