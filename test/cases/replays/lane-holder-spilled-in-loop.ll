; Spilled SGPRs outlive a call in a loop, which keeps none of the VGPRs that may hold them.
; Replay: wavesel-fuzz --gpu=gfx1251 -O2 -wavesel-pipeline=lean FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %1 = mul i32 %group, 72, !guard !1
  %item = add i32 %1, %local, !guard !1
  %2 = mul i32 %item, 2048, !guard !1
  %3 = zext i32 %2 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %3
  %4 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 5248
  %5 = load <15 x i32>, ptr addrspace(4) %4, align 16
  %6 = and <15 x i32> %5, splat (i32 31), !guard !1
  %7 = xor <15 x i32> <i32 2, i32 2, i32 -4, i32 12568, i32 35, i32 -486598, i32 64, i32 10, i32 8388608, i32 -512, i32 -1098800799, i32 -65536, i32 -543682511, i32 15360, i32 53>, %6
  %8 = xor <15 x i32> %7, splat (i32 1)
  %9 = icmp ne <15 x i32> %8, <i32 -10469, i32 1065353216, i32 -16, i32 268435455, i32 62, i32 127, i32 65, i32 -16000268, i32 -128, i32 1065353216, i32 -14919091, i32 63, i32 16777216, i32 -164506, i32 -8388608>
  %10 = shl i32 %item, 2, !guard !1
  %11 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %10
  %12 = getelementptr inbounds i8, ptr addrspace(4) %11, i64 48
  %13 = load i32, ptr addrspace(4) %12, align 4
  %14 = icmp uge i32 %13, %13
  br i1 %14, label %tangle, label %tangle4

tangle:                                           ; preds = %entry
  %15 = and i32 %group, 3, !guard !1
  br label %carry

tangle4:                                          ; preds = %exit8, %entry
  %16 = sext <15 x i1> %9 to <15 x i8>
  %17 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 688
  store <15 x i8> %16, ptr addrspace(1) %17, align 16
  ret void

carry:                                            ; preds = %exit, %tangle
  %18 = phi <15 x i1> [ <i1 false, i1 false, i1 true, i1 false, i1 true, i1 false, i1 true, i1 true, i1 false, i1 false, i1 true, i1 false, i1 true, i1 true, i1 true>, %tangle ], [ %23, %exit ]
  %i = phi i32 [ 0, %tangle ], [ %24, %exit ], !guard !1
  %19 = and i32 %i, 3, !guard !1
  br label %carry6

carry6:                                           ; preds = %carry6, %carry
  %i7 = phi i32 [ 0, %carry ], [ %21, %carry6 ], !guard !1
  %20 = call <15 x float> @callee.1(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants)
  %21 = add i32 %i7, 1, !guard !1
  %22 = icmp ult i32 %i7, %19, !guard !1
  br i1 %22, label %carry6, label %exit

exit:                                             ; preds = %carry6
  %23 = icmp ule <15 x i32> %7, <i32 7, i32 66, i32 65535, i32 256, i32 3, i32 194898945, i32 -7, i32 1961491240, i32 -1, i32 1, i32 -2147483648, i32 16711935, i32 2, i32 47, i32 533042863>
  %24 = add i32 %i, 1, !guard !1
  %25 = icmp ult i32 %i, %15, !guard !1
  br i1 %25, label %carry, label %exit8

exit8:                                            ; preds = %exit
  %26 = zext <15 x i1> %18 to <15 x i8>
  %27 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1808
  store <15 x i8> %26, ptr addrspace(1) %27, align 16
  br label %tangle4
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

define internal <15 x float> @callee.1(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants) #2 {
entry:
  ret <15 x float> <float 0xC0657B9B80000000, float 0xFFF0000000000000, float 2.000000e+00, float -1.310400e+05, float 0xC4806FD680000000, float 2.000000e+09, float 0xC0A6742F20000000, float 0x4012249A80000000, float 0x46DFFB9A80000000, float 0x3FEFFFFFE0000000, float 0x405773E1A0000000, float 0xC05FFFFFE0000000, float 5.000000e-01, float -5.120000e+02, float 0x7FF0000000000000>
}

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" "amdgpu-waves-per-eu"="1,2" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { noinline nounwind }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 958355493}
!1 = !{}
