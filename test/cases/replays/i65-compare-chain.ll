; A signed i65 comparison with a uniform operand can be extended and compared again.
; Replay: wavesel-fuzz --gpu=gfx1100 -mattr=+wavefrontsize64 -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, i32 %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %5 = shl i32 %item, 2, !guard !1
  %6 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %5
  %7 = getelementptr inbounds i8, ptr addrspace(4) %6, i64 692
  %8 = load i32, ptr addrspace(4) %7, align 4
  %9 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 912
  %10 = load i128, ptr addrspace(4) %9, align 16
  %11 = trunc i128 %10 to i65
  %12 = zext i32 %8 to i65
  %13 = icmp sgt i65 %11, %12
  %14 = zext i1 %13 to i65
  %15 = icmp ult i65 %14, %11
  %16 = sext i1 %15 to i32
  %17 = icmp ule i32 %16, 15360
  %18 = zext i1 %17 to i8
  %19 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 528
  store i8 %18, ptr addrspace(1) %19, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 20244}
!1 = !{}
