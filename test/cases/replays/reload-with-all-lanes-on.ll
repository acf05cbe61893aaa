; Lanes that skip a branch keep their values, although the source of `set.inactive` is spilled.
; Replay: wavesel-fuzz --gpu=gfx900 -O2 FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <4 x i32> %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  br label %loop

loop:                                             ; preds = %stay, %entry
  %v.0 = phi <4 x i32> [ zeroinitializer, %entry ], [ %24, %stay ]
  %i = phi i32 [ 0, %entry ], [ %25, %stay ], !guard !1
  %5 = shl i32 %item, 2, !guard !1
  %6 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %5
  %7 = getelementptr inbounds i8, ptr addrspace(1) %6, i64 1116
  %8 = load i8, ptr addrspace(1) %7, align 4
  %9 = trunc i8 %8 to i1
  br i1 %9, label %then, label %join

then:                                             ; preds = %loop
  %10 = and i32 %local, 63, !guard !1
  %11 = xor i32 7844855, %10, !guard !1
  %12 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %11, i32 1618932387), !guard !1
  %13 = call i32 @llvm.amdgcn.readlane.i32(i32 %12, i32 1), !guard !1
  %14 = xor i32 %12, %13, !guard !1
  %15 = or i32 %14, 7812054, !guard !1
  %16 = call i32 @llvm.amdgcn.update.dpp.i32(i32 28028, i32 %15, i32 274, i32 9, i32 15, i1 false), !guard !1
  %17 = xor i32 %15, %16, !guard !1
  %18 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %17)
  %19 = icmp sge i32 %18, 15360
  br i1 %19, label %then3, label %join4

then3:                                            ; preds = %then
  br label %join4

exit:                                             ; preds = %stay, %join
  %v.1 = phi <4 x i32> [ %v.2, %join ], [ %24, %stay ]
  %20 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 544
  store <4 x i32> %v.0, ptr addrspace(1) %20, align 16
  %21 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 560
  store <4 x i32> %v.2, ptr addrspace(1) %21, align 16
  %22 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 640
  store <4 x i32> %v.1, ptr addrspace(1) %22, align 16
  ret void

join:                                             ; preds = %join4, %loop
  %v.2 = phi <4 x i32> [ %v.3, %join4 ], [ %v.0, %loop ]
  br i1 %9, label %exit, label %stay

join4:                                            ; preds = %then3, %then
  %v.3 = phi <4 x i32> [ zeroinitializer, %then3 ], [ %v.0, %then ]
  %23 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 512
  store <4 x i32> %v.3, ptr addrspace(1) %23, align 16
  br label %join

stay:                                             ; preds = %join
  %24 = add <4 x i32> %v.2, <i32 104, i32 32, i32 32768, i32 -8388608>
  %25 = add i32 %i, 1, !guard !1
  %26 = icmp ult i32 %i, 1, !guard !1
  br i1 %26, label %loop, label %exit
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32) #2

declare i32 @llvm.amdgcn.readlane.i32(i32, i32) #2

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #2

declare i32 @llvm.amdgcn.strict.wwm.i32(i32) #3

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" "amdgpu-num-vgpr"="24" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 522331516}
!1 = !{}
