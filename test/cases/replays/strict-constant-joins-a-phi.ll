; Lanes that skip a branch keep their ones, although its zero is also a whole-wave value.
; Replay: wavesel-fuzz --gpu=gfx90a -O2 FILE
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
  %5 = getelementptr i64, ptr addrspace(1) %in, i32 %item
  %6 = load float, ptr addrspace(1) %5, align 8
  %7 = fcmp oge float %6, 0.000000e+00
  br i1 %7, label %then3, label %join4

then3:                                            ; preds = %entry
  %8 = call i64 @llvm.amdgcn.set.inactive.i64(i64 0, i64 -128), !guard !1
  %9 = mul i64 %8, 4294967296, !guard !1
  %10 = call i64 @llvm.amdgcn.update.dpp.i64(i64 256, i64 %9, i32 312, i32 8, i32 15, i1 true), !guard !1
  %11 = call i64 @llvm.amdgcn.strict.wwm.i64(i64 %10)
  %12 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 576
  store i64 %11, ptr addrspace(1) %12, align 16
  br label %join4

join4:                                            ; preds = %then3, %entry
  %v2.0 = phi <16 x i32> [ zeroinitializer, %then3 ], [ splat (i32 1), %entry ]
  %13 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 736
  store <16 x i32> %v2.0, ptr addrspace(1) %13, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i64 @llvm.amdgcn.set.inactive.i64(i64, i64) #2

declare i64 @llvm.amdgcn.update.dpp.i64(i64, i64, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #2

declare i64 @llvm.amdgcn.strict.wwm.i64(i64) #3

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" "amdgpu-num-sgpr"="32" "amdgpu-num-vgpr"="32" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1014408209}
!1 = !{}
