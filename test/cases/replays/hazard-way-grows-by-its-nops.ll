; The long way to a matrix product is short enough to hide the short one, until it gets its nops.
; Replay: wavesel-fuzz --gpu=gfx950 -O1 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <4 x i32> %1, i32 %2, i32 %3, <16 x i32> %4, <16 x i32> %5) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %6 = mul i32 %group, 72, !guard !1
  %item = add i32 %6, %local, !guard !1
  %7 = mul i32 %item, 2048, !guard !1
  %8 = zext i32 %7 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %8
  %9 = and i32 %2, 3, !guard !1
  br label %loop

loop:                                             ; preds = %join, %entry
  %v2.0 = phi <4 x i32> [ %1, %entry ], [ %21, %join ]
  %i = phi i32 [ 0, %entry ], [ %22, %join ], !guard !1
  %10 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 1104
  %11 = load <8 x i16>, ptr addrspace(4) %10, align 16
  %12 = ashr <8 x i16> %11, splat (i16 13), !guard !1
  %13 = sitofp <8 x i16> %12 to <8 x half>, !guard !1
  %14 = ashr <4 x i32> %v2.0, splat (i32 29), !guard !1
  %15 = sitofp <4 x i32> %14 to <4 x float>, !guard !1
  %16 = call i64 @llvm.amdgcn.ballot.i64(i1 true), !guard !1
  %17 = icmp eq i64 %16, -1, !guard !1
  br i1 %17, label %full, label %join

exit:                                             ; preds = %join
  %18 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 672
  store <4 x i32> %21, ptr addrspace(1) %18, align 16
  ret void

full:                                             ; preds = %loop
  %19 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.f16(<8 x half> %13, <8 x half> zeroinitializer, <4 x float> %15, i32 0, i32 0, i32 0), !guard !1
  br label %join

join:                                             ; preds = %full, %loop
  %20 = phi <4 x float> [ %15, %loop ], [ %19, %full ]
  %21 = call <4 x i32> @llvm.fptosi.sat.v4i32.v4f32(<4 x float> %20)
  %22 = add i32 %i, 1, !guard !1
  %23 = icmp ult i32 %i, %9, !guard !1
  br i1 %23, label %loop, label %exit
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i64 @llvm.amdgcn.ballot.i64(i1) #2

declare <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.f16(<8 x half>, <8 x half>, <4 x float>, i32 immarg, i32 immarg, i32 immarg) #3

declare <4 x i32> @llvm.fptosi.sat.v4i32.v4f32(<4 x float>) #4

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #3 = { convergent nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
attributes #4 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1966187705}
!1 = !{}
