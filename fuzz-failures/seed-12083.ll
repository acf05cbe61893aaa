; wrong value: item 0, byte 576 of its slice: the host has 0xc2040204, not 0x3e7e2c58
; With the DAG it passes.
; Replay: wavesel-fuzz --gpu=gfx1200 -O2 FILE
; ModuleID = 'fuzz'
source_filename = "fuzz"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: nounwind
define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, <18 x i16> %1, <18 x i16> %2, i16 %3, i16 %4) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %5 = mul i32 %group, 72, !guard !1
  %item = add i32 %5, %local, !guard !1
  %6 = mul i32 %item, 2048, !guard !1
  %7 = zext i32 %6 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %7
  %8 = trunc i16 %3 to i1
  %9 = mul <18 x i16> %2, %1
  %10 = sub <18 x i16> %9, %2
  %11 = trunc <18 x i16> %10 to <18 x i8>
  %12 = sext <18 x i8> %11 to <18 x i16>
  %13 = mul <18 x i16> %12, %10
  %14 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 576
  store <18 x i16> %13, ptr addrspace(1) %14, align 16
  %15 = sext i1 %8 to i8
  %16 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 704
  store i8 %15, ptr addrspace(1) %16, align 16
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 12083}
!1 = !{}
