; A saturating conversion to an integer of more than 64 bits compiles and gives the right value.
; Replay: wavesel-fuzz --gpu=gfx942 -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <2 x i16> %1) #0 {
entry:
  %2 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 580
  %3 = load float, ptr addrspace(4) %2, align 4
  %4 = call i65 @llvm.fptosi.sat.i65.f32(float %3)
  %5 = trunc i65 %4 to i48
  %6 = icmp eq i48 %5, 0
  %7 = zext i1 %6 to i32
  %8 = and i32 %7, 3, !guard !1
  br label %loop3

loop3:                                            ; preds = %loop3, %entry
  %i4 = phi i32 [ 0, %entry ], [ %9, %loop3 ], !guard !1
  %9 = add i32 %i4, 1, !guard !1
  %10 = icmp ult i32 %i4, %8, !guard !1
  br i1 %10, label %loop3, label %exit6

exit6:                                            ; preds = %loop3
  ret void
}

declare i65 @llvm.fptosi.sat.i65.f32(float) #1

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 121}
!1 = !{}
