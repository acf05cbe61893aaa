; An i1 phi read after a divergent loop keeps the bit of each lane at -O0, with many values live.
; Replay: wavesel-fuzz --gpu=gfx942 -O0 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@lds = internal addrspace(3) global [4608 x i8] poison, align 16

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, float %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %5 = mul i32 %local, 64, !guard !1
  %6 = getelementptr inbounds i8, ptr addrspace(3) @lds, i32 %5
  %7 = shl i32 %item, 4, !guard !1
  %8 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %7
  %9 = load <16 x i32>, ptr addrspace(1) %8, align 16
  store <16 x i32> %9, ptr addrspace(3) %6, align 16, !guard !1
  %10 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 908
  %11 = load <4 x i8>, ptr addrspace(4) %10, align 4
  %12 = trunc <4 x i8> %11 to <4 x i3>
  %13 = and i32 %0, 7, !guard !1
  br label %loop

loop:                                             ; preds = %loop, %entry
  %v.0 = phi i1 [ false, %entry ], [ %23, %loop ]
  %i = phi i32 [ 0, %entry ], [ %24, %loop ], !guard !1
  %14 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 768
  %15 = load <4 x float>, ptr addrspace(4) %14, align 16
  %16 = call <4 x i1> @llvm.is.fpclass.v4f32(<4 x float> %15, i32 935)
  %17 = fcmp uno <4 x float> %15, %15, !guard !1
  %18 = select <4 x i1> %17, <4 x float> splat (float 0x7FF8000000000000), <4 x float> %15, !guard !1
  %19 = fadd <4 x float> %18, zeroinitializer, !guard !1
  %20 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 620
  %21 = load i8, ptr addrspace(1) %20, align 4
  %22 = trunc i8 %21 to i3
  %23 = add i1 %v.0, true
  %24 = add i32 %i, 1, !guard !1
  %25 = icmp ult i32 %i, %13, !guard !1
  br i1 %25, label %loop, label %exit

exit:                                             ; preds = %loop
  %26 = call <4 x i3> @llvm.fshr.v4i3(<4 x i3> %12, <4 x i3> %12, <4 x i3> splat (i3 -4))
  %27 = call { <4 x i3>, <4 x i1> } @llvm.smul.with.overflow.v4i3(<4 x i3> %26, <4 x i3> %26)
  %28 = extractvalue { <4 x i3>, <4 x i1> } %27, 1
  %29 = call { <4 x i3>, <4 x i1> } @llvm.sadd.with.overflow.v4i3(<4 x i3> %26, <4 x i3> splat (i3 1))
  %30 = extractvalue { <4 x i3>, <4 x i1> } %29, 1
  %31 = getelementptr [4 x i8], ptr addrspace(3) %6, i64 0
  %32 = getelementptr i8, ptr addrspace(3) %31, i32 36
  %33 = load i32, ptr addrspace(3) %32, align 4
  %34 = and i32 %33, 3, !guard !1
  br label %loop2

loop2:                                            ; preds = %stay, %exit
  %v1.0 = phi <4 x i3> [ %12, %exit ], [ %37, %stay ]
  %v.1 = phi i1 [ %23, %exit ], [ %36, %stay ]
  %i3 = phi i32 [ 0, %exit ], [ %60, %stay ], !guard !1
  %35 = zext i1 %v.0 to i3
  %36 = icmp sle i3 %22, %35
  %37 = add <4 x i3> %v1.0, %v1.0
  %38 = fcmp ogt float %1, -1.000000e+00, !guard !1
  %39 = fcmp olt float %1, 2.000000e+00, !guard !1
  %40 = and i1 %38, %39, !guard !1
  %41 = select i1 %40, float %1, float 0.000000e+00, !guard !1
  %42 = fptoui float %41 to i1
  br i1 %42, label %exit5, label %stay

exit5:                                            ; preds = %stay, %loop2
  %43 = zext <4 x i1> %16 to <4 x i8>
  %44 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 528
  store <4 x i8> %43, ptr addrspace(1) %44, align 16
  %45 = fcmp uno <4 x float> %19, %19, !guard !1
  %46 = select <4 x i1> %45, <4 x float> splat (float 0x7FF8000000000000), <4 x float> %19, !guard !1
  %47 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 544
  store <4 x float> %46, ptr addrspace(1) %47, align 16
  %48 = zext <4 x i3> %26 to <4 x i8>
  %49 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 576
  store <4 x i8> %48, ptr addrspace(1) %49, align 16
  %50 = sext <4 x i1> %28 to <4 x i8>
  %51 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 592
  store <4 x i8> %50, ptr addrspace(1) %51, align 16
  %52 = sext <4 x i1> %30 to <4 x i8>
  %53 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 608
  store <4 x i8> %52, ptr addrspace(1) %53, align 16
  %54 = zext i1 %v.1 to i8
  %55 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 672
  store i8 %54, ptr addrspace(1) %55, align 16
  %56 = zext i1 %36 to i8
  %57 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 688
  store i8 %56, ptr addrspace(1) %57, align 16
  %58 = zext <4 x i3> %37 to <4 x i8>
  %59 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 704
  store <4 x i8> %58, ptr addrspace(1) %59, align 16
  ret void

stay:                                             ; preds = %loop2
  %60 = add i32 %i3, 1, !guard !1
  %61 = icmp ult i32 %i3, %34, !guard !1
  br i1 %61, label %loop2, label %exit5
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare <4 x i1> @llvm.is.fpclass.v4f32(<4 x float>, i32 immarg) #2

declare <4 x i3> @llvm.fshr.v4i3(<4 x i3>, <4 x i3>, <4 x i3>) #2

declare { <4 x i3>, <4 x i1> } @llvm.smul.with.overflow.v4i3(<4 x i3>, <4 x i3>) #2

declare { <4 x i3>, <4 x i1> } @llvm.sadd.with.overflow.v4i3(<4 x i3>, <4 x i3>) #2

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 64}
!1 = !{}
