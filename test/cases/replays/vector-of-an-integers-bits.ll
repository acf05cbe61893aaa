; The host's code generator would build this vector of bits from one byte of their integer.
; Replay: wavesel-fuzz --gpu=gfx1150 -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: nounwind
define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, float %1, float %2) #0 !reqd_work_group_size !4 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !5
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !5
  %3 = mul i32 %group, 72, !guard !5
  %item = add i32 %3, %local, !guard !5
  %4 = mul i32 %item, 2048, !guard !5
  %5 = zext i32 %4 to i64, !guard !5
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %5
  %private2 = alloca [12 x i32], align 16, addrspace(5)
  store <12 x i32> zeroinitializer, ptr addrspace(5) %private2, align 16, !guard !5
  %6 = call { <14 x i1>, i32 } @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, ptr addrspace(5) %private2)
  %7 = extractvalue { <14 x i1>, i32 } %6, 0
  %8 = zext <14 x i1> %7 to <14 x i8>
  %9 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1136
  store <14 x i8> %8, ptr addrspace(1) %9, align 16
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: noinline nounwind
define internal { <14 x i1>, i32 } @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, ptr addrspace(5) %0) #2 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !5
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !5
  %1 = mul i32 %group, 72, !guard !5
  %item = add i32 %1, %local, !guard !5
  %2 = shl i32 %item, 4, !guard !5
  %3 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %2
  %4 = getelementptr inbounds i8, ptr addrspace(1) %3, i64 5424
  %5 = load <14 x i8>, ptr addrspace(1) %4, align 16
  %6 = trunc <14 x i8> %5 to <14 x i1>
  %7 = insertvalue { <14 x i1>, i32 } poison, <14 x i1> %6, 0, !guard !5
  %8 = insertvalue { <14 x i1>, i32 } %7, i32 %local, 1, !guard !5
  ret { <14 x i1>, i32 } %8
}

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="72,72" "amdgpu-waves-per-eu"="1,2" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { noinline nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}

!0 = !{i32 1, !"data-seed", i32 1602126804}
!1 = !{i32 1, !"group-x", i32 72}
!2 = !{i32 1, !"group-y", i32 1}
!3 = !{i32 1, !"group-z", i32 1}
!4 = !{i32 72, i32 1, i32 1}
!5 = !{}
