; The constant operands of an f64 fma go in registers, as a VOP3 takes no literal on gfx942.
; Replay: wavesel-fuzz --gpu=gfx942 -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, i16 %1, <4 x i64> %2, <4 x i64> %3) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %4 = mul i32 %group, 72, !guard !1
  %item = add i32 %4, %local, !guard !1
  %5 = mul i32 %item, 2048, !guard !1
  %6 = zext i32 %5 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %6
  %7 = shl i32 %item, 4, !guard !1
  %8 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %7
  %9 = getelementptr inbounds i8, ptr addrspace(4) %8, i64 5408
  %10 = load <4 x double>, ptr addrspace(4) %9, align 16
  %11 = call <4 x double> @llvm.fma.v4f64(<4 x double> %10, <4 x double> <double 0x765677953335387E, double 0x4330000000000000, double 2.550000e+02, double 0x3FC45F306DC9C882>, <4 x double> <double -1.000000e-01, double 0x3FDFFFFFDFC9A9AD, double 0x40337F7F53434122, double 0xFFF0000000000000>)
  %12 = fcmp uno <4 x double> %11, %11, !guard !1
  %13 = select <4 x i1> %12, <4 x double> splat (double 0x7FF8000000000000), <4 x double> %11, !guard !1
  %14 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 560
  store <4 x double> %13, ptr addrspace(1) %14, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare <4 x double> @llvm.fma.v4f64(<4 x double>, <4 x double>, <4 x double>) #2

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 7180}
!1 = !{}
