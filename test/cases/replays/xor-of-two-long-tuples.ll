; One instruction works on words of two tuples, which do not fit 64 VGPRs beside anything else.
; Replay: wavesel-fuzz --gpu=gfx906 -O2 -wavesel-pipeline=lean FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %1 = mul i32 %group, 72, !guard !1
  %item = add i32 %1, %local, !guard !1
  %2 = mul i32 %item, 2048, !guard !1
  %3 = zext i32 %2 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %3
  %4 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 340
  %5 = load i8, ptr addrspace(4) %4, align 4
  %6 = trunc i8 %5 to i1
  %7 = call <32 x i32> asm "", "=v,0"(<32 x i32> zeroinitializer)
  %8 = call <32 x i32> asm sideeffect "", "=v,0"(<32 x i32> zeroinitializer)
  br i1 %6, label %tangle10, label %tangle11

tangle10:                                         ; preds = %entry
  %9 = call i32 asm sideeffect "", "=v,0"(i32 %group)
  %10 = add <32 x i32> %8, %8
  %11 = xor <32 x i32> %7, %10
  br label %tangle11

tangle11:                                         ; preds = %tangle11, %tangle10, %entry
  %left9.0 = phi i32 [ 6, %entry ], [ 5, %tangle10 ], [ %14, %tangle11 ], !guard !1
  %v3.2 = phi <32 x i32> [ %8, %entry ], [ %10, %tangle10 ], [ %v3.2, %tangle11 ]
  %v2.3 = phi i32 [ %group, %entry ], [ %9, %tangle10 ], [ %v2.3, %tangle11 ]
  %v1.3 = phi <32 x i32> [ %7, %entry ], [ %11, %tangle10 ], [ %12, %tangle11 ]
  %12 = call <32 x i32> asm sideeffect "", "=v,0"(<32 x i32> %v1.3)
  %13 = trunc i32 %v2.3 to i1
  %14 = sub i32 %left9.0, 1, !guard !1
  %15 = icmp sgt i32 %14, -1, !guard !1
  %16 = and i1 %15, %13, !guard !1
  br i1 %16, label %tangle11, label %untangled12

untangled12:                                      ; preds = %tangle11
  %17 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1808
  store <32 x i32> %v3.2, ptr addrspace(1) %17, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 138669849}
!1 = !{}
