; A ballot of all lanes keeps its value after an `and` of it, under the fast register allocator.
; Replay: wavesel-fuzz --gpu=gfx1150 -O0 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: nounwind
define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <2 x half> %1, <2 x half> %2, i32 %3) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %4 = mul i32 %group, 72, !guard !1
  %item = add i32 %4, %local, !guard !1
  %5 = mul i32 %item, 2048, !guard !1
  %6 = zext i32 %5 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %6
  %7 = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %8 = and i32 %7, 1042479491
  %9 = trunc i32 %8 to i24
  %10 = sext i24 %9 to i32
  %11 = mul i32 %10, %7
  %12 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 640
  store i32 %11, ptr addrspace(1) %12, align 16
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: convergent nocallback nocreateundeforpoison nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ballot.i32(i1) #2

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 63394}
!1 = !{}
