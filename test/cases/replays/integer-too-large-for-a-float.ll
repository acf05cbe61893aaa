; An integer too large for a float becomes infinity, on the host too.
; Replay: wavesel-fuzz --gpu=gfx1030 -mattr=+wavefrontsize64 -O2 -wavesel-pipeline=lean FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %1 = mul i32 %group, 72, !guard !1
  %item = add i32 %1, %local, !guard !1
  %2 = mul i32 %item, 2048, !guard !1
  %3 = zext i32 %2 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %3
  %4 = getelementptr i64, ptr addrspace(1) %in, i32 %item
  %5 = load float, ptr addrspace(1) %4, align 8
  %6 = call i1 @llvm.is.fpclass.f32(float %5, i32 816)
  %7 = sext i1 %6 to i255
  %8 = uitofp i255 %7 to float
  %9 = fcmp uno float %8, %8, !guard !1
  %10 = select i1 %9, float 0x7FF8000000000000, float %8, !guard !1
  %11 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 688
  store float %10, ptr addrspace(1) %11, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i1 @llvm.is.fpclass.f32(float, i32 immarg) #2

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 734895243}
!1 = !{}
