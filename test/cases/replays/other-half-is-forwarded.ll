; A read of a VGPR waits for the write of its other half, which follows a write of EXEC.
; Replay: wavesel-fuzz --gpu=gfx1150 -mattr=+wavefrontsize64 -O2 FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, <2 x half> %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %5 = shl i32 %item, 2, !guard !1
  %6 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %5
  %7 = getelementptr inbounds i8, ptr addrspace(1) %6, i64 1436
  %8 = load <2 x half>, ptr addrspace(1) %7, align 4
  %9 = fdiv <2 x half> %8, %8
  %10 = call i16 @llvm.amdgcn.set.inactive.i16(i16 31378, i16 -28734), !guard !1
  %11 = and i16 %10, 31378, !guard !1
  %12 = call i16 @llvm.amdgcn.update.dpp.i16(i16 %11, i16 %11, i32 296, i32 15, i32 15, i1 false), !guard !1
  %13 = lshr i16 %12, 0, !guard !1
  %14 = call i16 @llvm.amdgcn.update.dpp.i16(i16 1, i16 %13, i32 260, i32 15, i32 15, i1 true), !guard !1
  %15 = or i16 %13, %14, !guard !1
  %16 = call i16 @llvm.amdgcn.update.dpp.i16(i16 %15, i16 %15, i32 289, i32 13, i32 15, i1 true), !guard !1
  %17 = xor i16 %15, %16, !guard !1
  %18 = call i16 @llvm.amdgcn.strict.wwm.i16(i16 %17)
  %19 = mul i16 %18, %18
  %20 = fcmp uno <2 x half> %9, %9, !guard !1
  %21 = select <2 x i1> %20, <2 x half> splat (half 0xH7E00), <2 x half> %9, !guard !1
  %22 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 544
  store <2 x half> %21, ptr addrspace(1) %22, align 16
  %23 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 576
  store i16 %19, ptr addrspace(1) %23, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i16 @llvm.amdgcn.set.inactive.i16(i16, i16) #2

declare i16 @llvm.amdgcn.update.dpp.i16(i16, i16, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #2

declare i16 @llvm.amdgcn.strict.wwm.i16(i16) #3

attributes #0 = { nounwind "amdgpu-num-sgpr"="40" "amdgpu-num-vgpr"="24" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1831152354}
!1 = !{}
