; The host's code generator would leave a vector of these shifted comparisons undefined.
; Replay: wavesel-fuzz --gpu=gfx1030 -mattr=+wavefrontsize64 -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %1 = mul i32 %group, 72, !guard !1
  %item = add i32 %1, %local, !guard !1
  %2 = mul i32 %item, 2048, !guard !1
  %3 = zext i32 %2 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %3
  %4 = shl i32 %item, 4, !guard !1
  %5 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %4
  %6 = getelementptr inbounds i8, ptr addrspace(1) %5, i64 5504
  %7 = load <4 x i32>, ptr addrspace(1) %6, align 16
  %8 = select i1 true, <4 x i32> <i32 134217727, i32 0, i32 -111768101, i32 8>, <4 x i32> %7
  %9 = call <4 x i32> @llvm.ucmp.v4i32.v4i32(<4 x i32> %8, <4 x i32> splat (i32 -1080058734))
  %10 = shl <4 x i32> %9, splat (i32 28)
  %11 = or <4 x i32> %10, <i32 8388607, i32 8388607, i32 5, i32 255>
  %12 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 640
  store <4 x i32> %11, ptr addrspace(1) %12, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare range(i32 -1, 2) <4 x i32> @llvm.ucmp.v4i32.v4i32(<4 x i32>, <4 x i32>) #2

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 901621142}
!1 = !{}
