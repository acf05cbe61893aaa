; `set.inactive` knows the active lanes although the SGPRs that hold them are spilled.
; Replay: wavesel-fuzz --gpu=gfx906 -O1 FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, <32 x i32> %1, <32 x i32> %2) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %3 = mul i32 %group, 72, !guard !1
  %item = add i32 %3, %local, !guard !1
  %4 = mul i32 %item, 2048, !guard !1
  %5 = zext i32 %4 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %5
  %6 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 6000
  %7 = load <32 x i32>, ptr addrspace(4) %6, align 16
  %8 = and i32 %group, 3, !guard !1
  br label %loop

loop:                                             ; preds = %loop, %entry
  %v1.0 = phi <32 x i32> [ %1, %entry ], [ %17, %loop ]
  %i = phi i32 [ 0, %entry ], [ %18, %loop ], !guard !1
  %9 = call i32 @llvm.amdgcn.set.inactive.i32(i32 -256, i32 65535), !guard !1
  %10 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %9, i32 %9, i32 316, i32 15, i32 15, i1 true), !guard !1
  %11 = call i32 @llvm.amdgcn.ds.swizzle(i32 %10, i32 24784), !guard !1
  %12 = and i32 %10, %11, !guard !1
  %13 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %12, i32 %12, i32 280, i32 10, i32 12, i1 true), !guard !1
  %14 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %13)
  %15 = trunc <32 x i32> %7 to <32 x i24>
  %16 = sext <32 x i24> %15 to <32 x i32>
  %17 = or <32 x i32> %v1.0, %16
  %18 = add i32 %i, 1, !guard !1
  %19 = icmp ult i32 %i, %8, !guard !1
  br i1 %19, label %loop, label %exit

exit:                                             ; preds = %loop
  %20 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 640
  store <32 x i32> %v1.0, ptr addrspace(1) %20, align 16
  %21 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 896
  store i32 %14, ptr addrspace(1) %21, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32) #2

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #2

declare i32 @llvm.amdgcn.ds.swizzle(i32, i32 immarg) #2

declare i32 @llvm.amdgcn.strict.wwm.i32(i32) #3

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 888120653}
!1 = !{}
