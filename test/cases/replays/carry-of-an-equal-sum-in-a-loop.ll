; An address after a divergent loop does not take its carry from the same sum inside it.
; Replay: wavesel-fuzz --gpu=gfx600 -O2 -wavesel-toggle-pass=machine-cse FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, <4 x i64> %1) #0 {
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
  %7 = getelementptr inbounds i8, ptr addrspace(1) %6, i64 1128
  %8 = load <2 x i16>, ptr addrspace(1) %7, align 4
  %9 = call { <2 x i16>, <2 x i1> } @llvm.sadd.with.overflow.v2i16(<2 x i16> %8, <2 x i16> %8)
  %10 = extractvalue { <2 x i16>, <2 x i1> } %9, 1
  %11 = shl i32 %item, 4, !guard !1
  %12 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %11
  %13 = getelementptr inbounds i8, ptr addrspace(1) %12, i64 160
  %14 = load <4 x i64>, ptr addrspace(1) %13, align 16
  %15 = shl i32 %item, 3, !guard !1
  %16 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %15
  %17 = getelementptr inbounds i8, ptr addrspace(4) %16, i64 896
  %18 = load i64, ptr addrspace(4) %17, align 8
  %19 = ashr i64 %18, 41
  %20 = shl i32 %item, 3, !guard !1
  %21 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %20
  %22 = getelementptr inbounds i8, ptr addrspace(4) %21, i64 2344
  %23 = load i64, ptr addrspace(4) %22, align 8
  %24 = trunc i64 %23 to i6
  %25 = sext i6 %24 to i64
  %26 = icmp eq i64 %25, 0, !guard !1
  %27 = icmp eq i64 %25, -1, !guard !1
  %28 = icmp eq i64 %19, -9223372036854775808, !guard !1
  %29 = and i1 %27, %28, !guard !1
  %30 = or i1 %26, %29, !guard !1
  %31 = select i1 %30, i64 1, i64 %25, !guard !1
  %32 = srem i64 %19, %31
  %33 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 576
  store i64 %32, ptr addrspace(1) %33, align 16
  %34 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %out, i16 2048, i64 296960, i32 159744)
  %35 = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.smax.i32(i32 -15826762, ptr addrspace(8) %34, i32 %item, i32 0, i32 60, i32 -1252564640)
  %36 = and i32 %35, 3, !guard !1
  br label %carry1

carry1:                                           ; preds = %exit5, %entry
  %i2 = phi i32 [ 0, %entry ], [ %55, %exit5 ], !guard !1
  %37 = getelementptr i8, ptr addrspace(1) %slice, i32 256
  %38 = insertvalue [3 x [2 x i32]] poison, i32 %i2, 0, 0, !guard !1
  %39 = insertvalue [3 x [2 x i32]] %38, i32 0, 0, 1, !guard !1
  %40 = insertvalue [3 x [2 x i32]] %39, i32 0, 1, 0, !guard !1
  %41 = insertvalue [3 x [2 x i32]] %40, i32 %i2, 1, 1, !guard !1
  %42 = shl i32 %item, 2, !guard !1
  %43 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %42
  %44 = getelementptr inbounds i8, ptr addrspace(4) %43, i64 1744
  %45 = load i32, ptr addrspace(4) %44, align 4
  %46 = insertvalue [3 x [2 x i32]] %41, i32 %45, 2, 0, !guard !1
  %47 = insertvalue [3 x [2 x i32]] %46, i32 %35, 2, 1, !guard !1
  store [3 x [2 x i32]] %47, ptr addrspace(1) %37, align 4, !prepares !2
  %48 = getelementptr inbounds i8, ptr addrspace(1) %37, i32 8
  %49 = load i32, ptr addrspace(1) %48, align 4, !range !3, !noundef !{}, !relies !2
  %50 = getelementptr inbounds i8, ptr addrspace(1) %37, i32 0
  %51 = load i32, ptr addrspace(1) %50, align 4, !range !4, !noundef !{}, !relies !2
  %52 = and i32 %51, 3, !guard !1
  br label %carry3

carry3:                                           ; preds = %carry3, %carry1
  %i4 = phi i32 [ 0, %carry1 ], [ %53, %carry3 ], !guard !1
  %53 = add i32 %i4, 1, !guard !1
  %54 = icmp ult i32 %i4, %52, !guard !1
  br i1 %54, label %carry3, label %exit5

exit5:                                            ; preds = %carry3
  %55 = add i32 %i2, 1, !guard !1
  %56 = icmp ult i32 %i2, %36, !guard !1
  br i1 %56, label %carry1, label %exit6

exit6:                                            ; preds = %exit5
  %57 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %out, i16 0, i64 296960, i32 159744)
  %58 = mul i32 %item, 2048, !guard !1
  %59 = and i32 %i4, 1, !guard !1
  %60 = mul i32 %59, 4, !guard !1
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %49, ptr addrspace(8) %57, i32 %58, i32 %60, i32 -1416265952)
  %61 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %out, i16 0, i64 296960, i32 159744)
  %62 = mul i32 %group, 147456, !guard !1
  %63 = mul i32 %local, 2048, !guard !1
  %64 = and i32 %i4, 7, !guard !1
  %65 = mul i32 %64, 4, !guard !1
  %66 = add i32 %63, %65, !guard !1
  %67 = add i32 %66, 12, !guard !1
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %51, ptr addrspace(8) %61, i32 %67, i32 %62, i32 0)
  %68 = sext <2 x i1> %10 to <2 x i8>
  %69 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 624
  store <2 x i8> %68, ptr addrspace(1) %69, align 16
  %70 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 752
  store <4 x i64> %14, ptr addrspace(1) %70, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare { <2 x i16>, <2 x i1> } @llvm.sadd.with.overflow.v2i16(<2 x i16>, <2 x i16>) #2

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #2

declare i32 @llvm.amdgcn.struct.ptr.buffer.atomic.smax.i32(i32, ptr addrspace(8) captures(none), i32, i32, i32, i32 immarg) #3

declare void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32, ptr addrspace(8) writeonly captures(none), i32, i32, i32 immarg) #4

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 679207459}
!1 = !{}
!2 = distinct !{}
!3 = !{i32 0, i32 524288}
!4 = !{i32 0, i32 268435456}
