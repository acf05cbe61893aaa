; Two tuples of 16 SGPRs do not fit a budget of 48 beside the reserved SGPRs and the kernel's inputs.
; Replay: wavesel-fuzz --gpu=gfx1010 -O2 -wavesel-pipeline=lean FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <32 x float> %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %private = alloca [36 x i32], align 16, addrspace(5)
  store <36 x i32> zeroinitializer, ptr addrspace(5) %private, align 16, !guard !1
  %5 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 3296
  %6 = load <32 x float>, ptr addrspace(1) %5, align 16
  br label %loop

loop:                                             ; preds = %loop, %entry
  %v2.0 = phi <32 x float> [ splat (float 6.552000e+04), %entry ], [ splat (float 1.000000e+00), %loop ]
  %v1.0 = phi <32 x float> [ %1, %entry ], [ %6, %loop ]
  %i = phi i32 [ 0, %entry ], [ %7, %loop ], !guard !1
  %7 = add i32 %i, 1, !guard !1
  %8 = icmp ult i32 %i, 1, !guard !1
  br i1 %8, label %loop, label %exit

exit:                                             ; preds = %loop
  %9 = fcmp uno <32 x float> %v1.0, %v1.0, !guard !1
  %10 = select <32 x i1> %9, <32 x float> splat (float 0x7FF8000000000000), <32 x float> %v1.0, !guard !1
  %11 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 912
  store <32 x float> %10, ptr addrspace(1) %11, align 16
  %12 = fcmp uno <32 x float> %v2.0, %v2.0, !guard !1
  %13 = select <32 x i1> %12, <32 x float> splat (float 0x7FF8000000000000), <32 x float> %v2.0, !guard !1
  %14 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1040
  store <32 x float> %13, ptr addrspace(1) %14, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" "amdgpu-num-sgpr"="48" "amdgpu-num-vgpr"="32" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1608126671}
!1 = !{}
