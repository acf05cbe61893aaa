; Once its phi is gone, the constant is read by halves, and the high half must not get the low one's value.
; Replay: wavesel-fuzz --gpu=gfx942 -O1 FILE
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
  %5 = zext i32 %local to i64
  %6 = bitcast i64 %5 to <2 x i32>
  %7 = extractelement <2 x i32> %6, i64 1
  %8 = icmp eq i32 %7, 0
  %9 = select i1 %8, i64 16777216, i64 1
  br label %loop

loop:                                             ; preds = %stay, %entry
  %v2.0 = phi i64 [ %9, %entry ], [ %10, %stay ]
  %v3.0 = phi i64 [ %9, %entry ], [ %14, %stay ]
  %i = phi i32 [ 0, %entry ], [ %15, %stay ], !guard !1
  %10 = or i64 %v2.0, %v2.0
  %11 = icmp ne i64 %v3.0, %v2.0
  br i1 %11, label %exit, label %stay

exit:                                             ; preds = %stay, %loop
  %v3.1 = phi i64 [ %v3.0, %loop ], [ %14, %stay ]
  %12 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1216
  store i64 %10, ptr addrspace(1) %12, align 16
  %13 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1232
  store i64 %v3.1, ptr addrspace(1) %13, align 16
  ret void

stay:                                             ; preds = %loop
  %14 = xor i64 %v3.0, %v2.0
  %15 = add i32 %i, 1, !guard !1
  %16 = icmp ult i32 %i, 0, !guard !1
  br i1 %16, label %loop, label %exit
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind "amdgpu-num-sgpr"="48" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1124408609}
!1 = !{}
