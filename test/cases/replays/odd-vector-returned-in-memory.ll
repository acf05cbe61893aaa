; The host's code generator returns this vector in memory, split where no byte ends.
; Replay: wavesel-fuzz --gpu=gfx1100 -O2 -wavesel-pipeline=lean FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: nounwind
define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, i32 %1, i32 %2) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %3 = mul i32 %group, 72, !guard !1
  %item = add i32 %3, %local, !guard !1
  %4 = mul i32 %item, 2048, !guard !1
  %5 = zext i32 %4 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %5
  %6 = call { <18 x i44>, i32 } @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 0)
  %7 = extractvalue { <18 x i44>, i32 } %6, 0
  %8 = sext <18 x i44> %7 to <18 x i64>
  %9 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1040
  store <18 x i64> %8, ptr addrspace(1) %9, align 16
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: noinline nounwind
define internal { <18 x i44>, i32 } @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0) #2 {
entry:
  ret { <18 x i44>, i32 } { <18 x i44> splat (i44 1), i32 0 }
}

attributes #0 = { nounwind "amdgpu-waves-per-eu"="1,2" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { noinline nounwind }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1963241140}
!1 = !{}
