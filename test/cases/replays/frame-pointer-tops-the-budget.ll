; The copy of EXEC for a spill does not go into s33, which points to the frame.
; Replay: wavesel-fuzz --gpu=gfx1150 -O0 FILE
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
  %4 = add i32 %group, 1, !guard !1
  %private5 = alloca [8 x i32], i32 %4, align 16, addrspace(5)
  store <8 x i32> zeroinitializer, ptr addrspace(5) %private5, align 16, !guard !1
  %5 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 208
  %6 = load <5 x i16>, ptr addrspace(1) %5, align 16
  %7 = icmp sle i32 %group, %0
  br i1 %7, label %then, label %else

then:                                             ; preds = %entry
  br label %join

else:                                             ; preds = %entry
  br label %join

join:                                             ; preds = %else, %then
  %8 = load <5 x i16>, ptr addrspace(1) %in, align 8
  %9 = icmp sgt <5 x i16> %8, %6
  %10 = icmp ule <5 x i16> %6, %6
  %11 = icmp slt <5 x i16> %6, <i16 10, i16 128, i16 20131, i16 0, i16 -149>
  %12 = select <5 x i1> %10, <5 x i1> %11, <5 x i1> zeroinitializer
  %13 = zext <5 x i1> %12 to <5 x i32>
  %14 = sext <5 x i1> %9 to <5 x i32>
  %15 = icmp sge <5 x i32> %13, %14
  %16 = icmp ugt <5 x i16> %6, %8
  %17 = icmp slt <5 x i1> %15, %16
  %18 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 736
  store <5 x i16> %6, ptr addrspace(1) %18, align 16
  %19 = load i8, ptr addrspace(1) %in, align 8
  %20 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 752
  store i8 %19, ptr addrspace(1) %20, align 16
  %21 = zext <5 x i1> %17 to <5 x i8>
  %22 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 768
  store <5 x i8> %21, ptr addrspace(1) %22, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind "amdgpu-num-sgpr"="36" "amdgpu-num-vgpr"="40" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1552557996}
!1 = !{}
