; An array of 20 words is indexed although no tuple of 32 fits the budget.
; Replay: wavesel-fuzz --gpu=gfx1251 -O2 -wavesel-pipeline=lean FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <16 x i32> %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %private = alloca [20 x i32], align 16, addrspace(5)
  store <20 x i32> zeroinitializer, ptr addrspace(5) %private, align 16, !guard !1
  %5 = shl i32 %item, 2, !guard !1
  %6 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %5
  %7 = getelementptr inbounds i8, ptr addrspace(1) %6, i64 0
  %8 = load i32, ptr addrspace(1) %7, align 4
  %9 = and i32 %8, 15, !guard !1
  %10 = zext i32 %9 to i64, !guard !1
  %11 = getelementptr inbounds nuw [4 x i8], ptr addrspace(5) %private, i64 %10
  %12 = getelementptr inbounds nuw i8, ptr addrspace(5) %11, i32 8
  store i32 %8, ptr addrspace(5) %12, align 4
  %13 = and i32 %8, 7, !guard !1
  %14 = getelementptr inbounds nuw [4 x i8], ptr addrspace(5) %private, i32 %13
  %15 = getelementptr inbounds nuw i8, ptr addrspace(5) %14, i32 4
  %16 = load <4 x i32>, ptr addrspace(5) %15, align 4
  %17 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 512
  store <4 x i32> %16, ptr addrspace(1) %17, align 16
  %18 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %group, i32 -8908), !guard !1
  %19 = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1560815609, i32 %18, i32 337, i32 15, i32 7, i1 false), !guard !1
  %20 = or i32 %18, %19, !guard !1
  %21 = call i32 @llvm.amdgcn.ds.swizzle(i32 %20, i32 20544), !guard !1
  %22 = add i32 %20, %21, !guard !1
  %23 = mul i32 %22, -1, !guard !1
  %24 = call i32 @llvm.amdgcn.ds.swizzle(i32 %23, i32 5130), !guard !1
  %25 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %24)
  %26 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 560
  store i32 %25, ptr addrspace(1) %26, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32) #2

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #2

declare i32 @llvm.amdgcn.ds.swizzle(i32, i32 immarg) #2

declare i32 @llvm.amdgcn.strict.wwm.i32(i32) #3

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" "amdgpu-num-sgpr"="36" "amdgpu-num-vgpr"="32" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1721358410}
!1 = !{}
