; Extended from i8, -128 / -1 is 128, though LLVM's amdgpu-codegenprepare would narrow it.
; Replay: wavesel-fuzz --gpu=gfx1100 -mattr=+wavefrontsize64 -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <2 x i16> %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %5 = getelementptr i64, ptr addrspace(1) %in, i32 %item
  %6 = load <2 x i8>, ptr addrspace(1) %5, align 8
  %7 = sext <2 x i8> %6 to <2 x i16>
  %8 = shl i32 %item, 2, !guard !1
  %9 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %8
  %10 = getelementptr inbounds i8, ptr addrspace(4) %9, i64 720
  %11 = load <2 x i16>, ptr addrspace(4) %10, align 4
  %12 = ashr <2 x i16> %11, splat (i16 8)
  %13 = icmp eq <2 x i16> %12, zeroinitializer, !guard !1
  %14 = icmp eq <2 x i16> %12, splat (i16 -1), !guard !1
  %15 = icmp eq <2 x i16> %7, splat (i16 -32768), !guard !1
  %16 = and <2 x i1> %14, %15, !guard !1
  %17 = or <2 x i1> %13, %16, !guard !1
  %18 = select <2 x i1> %17, <2 x i16> splat (i16 1), <2 x i16> %12, !guard !1
  %19 = sdiv <2 x i16> %7, %18
  %20 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 512
  store <2 x i16> %19, ptr addrspace(1) %20, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 20608}
!1 = !{}
