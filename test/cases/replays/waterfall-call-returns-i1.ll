; An i1 returned by a call through a divergent pointer is right in every lane.
; Replay: wavesel-fuzz --gpu=gfx942 -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@lds = internal addrspace(3) global [4608 x i8] poison, align 16

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, i32 %1, i32 %2) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %3 = mul i32 %group, 72, !guard !1
  %item = add i32 %3, %local, !guard !1
  %4 = mul i32 %item, 2048, !guard !1
  %5 = zext i32 %4 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %5
  %6 = mul i32 %local, 64, !guard !1
  %7 = getelementptr inbounds i8, ptr addrspace(3) @lds, i32 %6
  %8 = shl i32 %item, 4, !guard !1
  %9 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %8
  %10 = load <16 x i32>, ptr addrspace(1) %9, align 16
  store <16 x i32> %10, ptr addrspace(3) %7, align 16, !guard !1
  %11 = getelementptr [2 x i8], ptr addrspace(3) %7, i64 0
  %12 = getelementptr i8, ptr addrspace(3) %11, i32 50
  %13 = load i8, ptr addrspace(3) %12, align 2
  %14 = sext i8 %13 to i64
  %15 = trunc i64 %14 to i1
  %16 = select i1 %15, ptr @callee, ptr @callee.1
  %17 = call i1 %16(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0)
  %18 = zext i1 %17 to i8
  %19 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 752
  store i8 %18, ptr addrspace(1) %19, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

define internal i1 @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0) #2 {
entry:
  ret i1 true
}

define internal i1 @callee.1(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0) #2 {
entry:
  ret i1 false
}

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { noinline nounwind }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 6559}
!1 = !{}
