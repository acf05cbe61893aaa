; A phi's input that costs nothing reaches the lanes of the switch's default, although the
; structurizer would hoist it wrongly.
; Replay: wavesel-fuzz --gpu=gfx942 -O2 FILE
; ModuleID = 'fuzz'
source_filename = "fuzz"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: nounwind
define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, i64 %1, i64 %2) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %3 = mul i32 %group, 72, !guard !1
  %item = add i32 %3, %local, !guard !1
  %4 = mul i32 %item, 2048, !guard !1
  %5 = zext i32 %4 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %5
  %6 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %2, i64 %2)
  %7 = extractvalue { i64, i1 } %6, 0
  %8 = extractvalue { i64, i1 } %6, 1
  %9 = and i64 %7, 7, !guard !1
  %10 = getelementptr [4 x i8], ptr addrspace(4) %constants, i64 %9
  %11 = getelementptr i8, ptr addrspace(4) %10, i32 36
  %12 = load i64, ptr addrspace(4) %11, align 4
  %13 = addrspacecast ptr addrspace(4) %constants to ptr
  %14 = getelementptr inbounds i8, ptr %13, i32 8078
  %15 = load volatile i64, ptr %14, align 1
  %16 = getelementptr i64, ptr addrspace(1) %in, i32 %item
  %17 = load i32, ptr addrspace(1) %16, align 8
  switch i32 %17, label %case [
    i32 5, label %case3
    i32 4, label %case2
    i32 2, label %case1
    i32 3, label %case2
  ]

case:                                             ; preds = %entry
  br label %join

case1:                                            ; preds = %entry
  br label %join

case2:                                            ; preds = %entry, %entry
  %18 = icmp ule i64 %12, %15
  br label %join

case3:                                            ; preds = %entry
  br label %join

join:                                             ; preds = %case3, %case2, %case1, %case
  %v.0 = phi i1 [ %8, %case ], [ false, %case1 ], [ %18, %case2 ], [ false, %case3 ]
  %19 = zext i1 %v.0 to i8
  %20 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 576
  store i8 %19, ptr addrspace(1) %20, align 16
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i64, i1 } @llvm.uadd.with.overflow.i64(i64, i64) #2

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 19146}
!1 = !{}
