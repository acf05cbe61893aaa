; LLVM's disassembler reads the addend 0x87 of v_fmaak_f16 as the code of the inline constant 7.
; Replay: wavesel-fuzz --gpu=gfx1030 -O2 -wavesel-pipeline=lean FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <5 x i64> %1, <5 x i64> %2, <4 x half> %3, <4 x half> %4) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %5 = mul i32 %group, 72, !guard !1
  %item = add i32 %5, %local, !guard !1
  %6 = mul i32 %item, 2048, !guard !1
  %7 = zext i32 %6 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %7
  %8 = load i32, ptr addrspace(1) %in, align 8
  %9 = call half @llvm.ldexp.f16.i32(half 0xH0000, i32 %8)
  %10 = call half @llvm.fma.f16(half %9, half %9, half 0xH0087)
  %11 = fcmp uno half %10, %10, !guard !1
  %12 = select i1 %11, half 0xH7E00, half %10, !guard !1
  %13 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1264
  store half %12, ptr addrspace(1) %13, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare half @llvm.fma.f16(half, half, half) #2

declare half @llvm.ldexp.f16.i32(half, i32) #2

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1431651052}
!1 = !{}
