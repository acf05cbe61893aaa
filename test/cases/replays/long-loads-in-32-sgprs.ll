; Scalar loads are short enough for two of them to fit the budget.
; Replay: wavesel-fuzz --gpu=gfx906 -O1 FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, <16 x i32> %1, <4 x i32> %2, <4 x i32> %3) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %4 = mul i32 %group, 72, !guard !1
  %item = add i32 %4, %local, !guard !1
  %5 = mul i32 %item, 2048, !guard !1
  %6 = zext i32 %5 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %6
  %7 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 3024
  %8 = load <16 x i32>, ptr addrspace(4) %7, align 16
  %9 = and <16 x i32> %1, %8
  %10 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 1772
  %11 = load i8, ptr addrspace(4) %10, align 4
  %12 = trunc i8 %11 to i1
  br i1 %12, label %then, label %join

then:                                             ; preds = %entry
  br label %join

join:                                             ; preds = %then, %entry
  %v1.1 = phi <4 x i32> [ zeroinitializer, %then ], [ %3, %entry ]
  br label %loop4

loop4:                                            ; preds = %exit11, %join
  %v.0 = phi <4 x i32> [ splat (i32 1405931608), %join ], [ %18, %exit11 ]
  %i5 = phi i32 [ 0, %join ], [ %27, %exit11 ], !guard !1
  %13 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %out, i16 0, i64 296960, i32 159744)
  %14 = mul i32 %item, 2048, !guard !1
  %15 = add i32 %14, 48, !guard !1
  %16 = select i1 false, i32 %15, i32 -2147483648, !guard !1
  %17 = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %13, i32 %16, i32 0, i32 -304197184)
  %18 = or <4 x i32> %v.0, %2
  %19 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 1348
  %20 = load i32, ptr addrspace(4) %19, align 4
  %21 = and i32 %20, 7, !guard !1
  br label %loop8

exit7:                                            ; preds = %exit11
  %22 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 544
  store <16 x i32> %9, ptr addrspace(1) %22, align 16
  %23 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 720
  store <4 x i32> %v1.1, ptr addrspace(1) %23, align 16
  %24 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 816
  store <4 x i32> %v.0, ptr addrspace(1) %24, align 16
  %25 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 912
  store i32 %17, ptr addrspace(1) %25, align 16
  br label %return

loop8:                                            ; preds = %stay, %loop4
  %i9 = phi i32 [ 0, %loop4 ], [ %29, %stay ], !guard !1
  %26 = icmp slt i32 %i9, %20
  br i1 %26, label %return, label %stay

exit11:                                           ; preds = %stay
  %27 = add i32 %i5, 1, !guard !1
  %28 = icmp ult i32 %i5, 1, !guard !1
  br i1 %28, label %loop4, label %exit7

stay:                                             ; preds = %loop8
  %29 = add i32 %i9, 1, !guard !1
  %30 = icmp ult i32 %i9, %21, !guard !1
  br i1 %30, label %loop8, label %exit11

return:                                           ; preds = %loop8, %exit7
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #2

declare i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) readonly captures(none), i32, i32, i32 immarg) #3

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" "amdgpu-num-sgpr"="32" "amdgpu-num-vgpr"="32" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 71165466}
!1 = !{}
