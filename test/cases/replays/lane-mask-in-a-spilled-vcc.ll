; The spill of VCC is taken for the write that ends a lane mask's hazard.
; Replay: wavesel-fuzz --gpu=gfx1100 -mattr=+wavefrontsize64 -O2 -wavesel-pipeline=lean FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <16 x i32> %1, <32 x i32> %2, <32 x i32> %3) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %4 = mul i32 %group, 72, !guard !1
  %item = add i32 %4, %local, !guard !1
  %5 = mul i32 %item, 2048, !guard !1
  %6 = zext i32 %5 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %6
  br label %body

body:                                             ; preds = %entry
  %7 = zext i32 %0 to i55
  %8 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 2064
  %9 = load <16 x i32>, ptr addrspace(1) %8, align 16
  %10 = icmp sge i32 %local, -4194304
  %11 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 2040
  %12 = load i32, ptr addrspace(1) %11, align 4
  %13 = or i32 32768, %12
  %14 = and i32 %local, 63, !guard !1
  %15 = xor i32 %13, %14, !guard !1
  %16 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %15, i32 -656023967), !guard !1
  %17 = call i32 @llvm.amdgcn.permlane64.i32(i32 %16), !guard !1
  %18 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %17)
  %19 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 656
  %20 = load i32, ptr addrspace(4) %19, align 4
  %21 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 492
  %22 = load i32, ptr addrspace(4) %21, align 4
  %23 = icmp ne i32 %20, %22
  br i1 %23, label %then, label %join

then:                                             ; preds = %body
  %24 = and i32 %18, 3, !guard !1
  br label %loop

join:                                             ; preds = %exit, %body
  %v3.0 = phi <32 x i32> [ <i32 -15, i32 1437082552, i32 65, i32 10, i32 -65536, i32 256, i32 -524288, i32 256, i32 -1254011443, i32 0, i32 64, i32 1732419180, i32 1765964602, i32 1, i32 6, i32 -1329764802, i32 387821620, i32 -16777216, i32 90425407, i32 -1967206657, i32 -232, i32 12568, i32 -2909315, i32 1173619848, i32 -1, i32 2097152, i32 4095, i32 -512, i32 65396, i32 -65536, i32 0, i32 61>, %exit ], [ %3, %body ]
  %v2.0 = phi i55 [ %v2.2, %exit ], [ %7, %body ]
  %v1.0 = phi <16 x i32> [ %1, %exit ], [ %9, %body ]
  %v.0 = phi i1 [ %v.2, %exit ], [ %10, %body ]
  %25 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1296
  store <16 x i32> %9, ptr addrspace(1) %25, align 16
  %26 = sext i1 %v.0 to i8
  %27 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1360
  store i8 %26, ptr addrspace(1) %27, align 16
  %28 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1376
  store <16 x i32> %v1.0, ptr addrspace(1) %28, align 16
  %29 = zext i55 %v2.0 to i64
  %30 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1440
  store i64 %29, ptr addrspace(1) %30, align 16
  %31 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1456
  store <32 x i32> %v3.0, ptr addrspace(1) %31, align 16
  %32 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1584
  store <16 x i32> %1, ptr addrspace(1) %32, align 16
  br label %return

loop:                                             ; preds = %latch, %then
  %v3.1 = phi <32 x i32> [ %3, %then ], [ <i32 -15, i32 1437082552, i32 65, i32 10, i32 -65536, i32 256, i32 -524288, i32 256, i32 -1254011443, i32 0, i32 64, i32 1732419180, i32 1765964602, i32 1, i32 6, i32 -1329764802, i32 387821620, i32 -16777216, i32 90425407, i32 -1967206657, i32 -232, i32 12568, i32 -2909315, i32 1173619848, i32 -1, i32 2097152, i32 4095, i32 -512, i32 65396, i32 -65536, i32 0, i32 61>, %latch ]
  %v2.1 = phi i55 [ %7, %then ], [ %v2.2, %latch ]
  %v.1 = phi i1 [ %10, %then ], [ %v.2, %latch ]
  %i = phi i32 [ 0, %then ], [ %36, %latch ], !guard !1
  %33 = icmp ult i32 %i, %i
  br i1 %33, label %then5, label %join6

then5:                                            ; preds = %loop
  %34 = xor i55 %v2.1, %v2.1
  %35 = add i55 %34, 8
  br label %join6

latch:                                            ; preds = %join6
  %36 = add i32 %i, 1, !guard !1
  %37 = icmp ult i32 %i, %24, !guard !1
  br i1 %37, label %loop, label %exit

exit:                                             ; preds = %latch
  %38 = zext i1 %v.1 to i8
  %39 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 512
  store i8 %38, ptr addrspace(1) %39, align 16
  %40 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 528
  store <16 x i32> %9, ptr addrspace(1) %40, align 16
  %41 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 592
  store <32 x i32> %v3.1, ptr addrspace(1) %41, align 16
  %42 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 720
  store <16 x i32> %1, ptr addrspace(1) %42, align 16
  %43 = sext i1 %v.2 to i8
  %44 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 784
  store i8 %43, ptr addrspace(1) %44, align 16
  %45 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 800
  store <16 x i32> %9, ptr addrspace(1) %45, align 16
  %46 = zext i55 %v2.2 to i64
  %47 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 864
  store i64 %46, ptr addrspace(1) %47, align 16
  %48 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 880
  store <32 x i32> %v3.1, ptr addrspace(1) %48, align 16
  %49 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1008
  store <16 x i32> %1, ptr addrspace(1) %49, align 16
  %50 = zext i1 %v.2 to i8
  %51 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1072
  store i8 %50, ptr addrspace(1) %51, align 16
  %52 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1088
  store <16 x i32> %9, ptr addrspace(1) %52, align 16
  %53 = zext i55 %v2.2 to i64
  %54 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1152
  store i64 %53, ptr addrspace(1) %54, align 16
  %55 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1168
  store <32 x i32> <i32 -15, i32 1437082552, i32 65, i32 10, i32 -65536, i32 256, i32 -524288, i32 256, i32 -1254011443, i32 0, i32 64, i32 1732419180, i32 1765964602, i32 1, i32 6, i32 -1329764802, i32 387821620, i32 -16777216, i32 90425407, i32 -1967206657, i32 -232, i32 12568, i32 -2909315, i32 1173619848, i32 -1, i32 2097152, i32 4095, i32 -512, i32 65396, i32 -65536, i32 0, i32 61>, ptr addrspace(1) %55, align 16
  br label %join

join6:                                            ; preds = %then5, %loop
  %v2.2 = phi i55 [ %35, %then5 ], [ %v2.1, %loop ]
  %v.2 = phi i1 [ true, %then5 ], [ %v.1, %loop ]
  br label %latch

return:                                           ; preds = %join
  %56 = sext i1 %v.0 to i8
  %57 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1648
  store i8 %56, ptr addrspace(1) %57, align 16
  %58 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1664
  store <16 x i32> %v1.0, ptr addrspace(1) %58, align 16
  %59 = sext i55 %v2.0 to i64
  %60 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1728
  store i64 %59, ptr addrspace(1) %60, align 16
  %61 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1744
  store <32 x i32> %v3.0, ptr addrspace(1) %61, align 16
  %62 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1872
  store <16 x i32> %1, ptr addrspace(1) %62, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #1

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32) #2

declare i32 @llvm.amdgcn.permlane64.i32(i32) #2

declare i32 @llvm.amdgcn.strict.wwm.i32(i32) #3

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" "amdgpu-num-sgpr"="40" "amdgpu-num-vgpr"="40" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #3 = { convergent nocallback nofree nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 2076611687}
!1 = !{}
