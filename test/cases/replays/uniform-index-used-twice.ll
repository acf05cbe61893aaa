; An insertelement and an extractelement can share one uniform index.
; Replay: wavesel-fuzz --gpu=gfx942 -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, <2 x i8> %1, <2 x i8> %2) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %3 = mul i32 %group, 72, !guard !1
  %item = add i32 %3, %local, !guard !1
  %4 = mul i32 %item, 2048, !guard !1
  %5 = zext i32 %4 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %5
  %6 = addrspacecast ptr addrspace(1) %slice to ptr
  %7 = getelementptr [4 x i8], ptr %6, <2 x i32> zeroinitializer
  %8 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 1860
  %9 = load i32, ptr addrspace(1) %8, align 4
  %10 = and i32 %9, 1, !guard !1
  %11 = extractelement <2 x ptr> %7, i32 %10
  %12 = load <4 x i32>, ptr %11, align 4
  %13 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 512
  store <4 x i32> %12, ptr addrspace(1) %13, align 16
  %14 = shl i32 %item, 2, !guard !1
  %15 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %14
  %16 = getelementptr inbounds i8, ptr addrspace(1) %15, i64 1620
  %17 = load <2 x i8>, ptr addrspace(1) %16, align 4
  %18 = and i32 %9, 1, !guard !1
  %19 = insertelement <2 x i8> %17, i8 0, i32 %18
  %20 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 592
  store <2 x i8> %19, ptr addrspace(1) %20, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 10421}
!1 = !{}
