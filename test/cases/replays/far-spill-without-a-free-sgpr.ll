; With no SGPR free, a far spill of all lanes must not take a VGPR for its address.
; Replay: wavesel-fuzz --gpu=gfx950 -O0 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@lds = internal addrspace(3) global [4608 x i8] poison, align 16

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <3 x i16> %1, <3 x i16> %2) #0 {
entry:
  call void @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, <3 x i16> %2)
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

define internal void @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, <3 x i16> %0) #2 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %1 = mul i32 %local, 64, !guard !1
  %2 = getelementptr inbounds i8, ptr addrspace(3) @lds, i32 %1
  store <16 x i32> zeroinitializer, ptr addrspace(3) %2, align 16, !guard !1
  call void @callee.2(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, ptr addrspace(3) %2, <5 x i1> zeroinitializer)
  ret void
}

define internal void @callee.2(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, ptr addrspace(3) %0, <5 x i1> %1) #2 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %private = alloca [1040 x i32], align 16, addrspace(5)
  store <16 x i32> zeroinitializer, ptr addrspace(5) %private, align 16, !guard !1
  br label %tangle

tangle:                                           ; preds = %tangle6, %entry
  %left.0 = phi i32 [ 7, %entry ], [ %14, %tangle6 ], !guard !1
  %v.0 = phi <5 x i1> [ splat (i1 true), %entry ], [ zeroinitializer, %tangle6 ]
  %5 = shl i32 %item, 2, !guard !1
  %6 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %5
  %7 = getelementptr inbounds i8, ptr addrspace(4) %6, i64 660
  %8 = load i16, ptr addrspace(4) %7, align 4
  %9 = icmp ugt i16 %8, 0
  %10 = sub i32 %left.0, 1, !guard !1
  %11 = icmp sgt i32 %10, -1, !guard !1
  %12 = and i1 %11, %9, !guard !1
  br i1 %12, label %tangle8, label %tangle6

tangle6:                                          ; preds = %tangle8, %tangle
  %left.1 = phi i32 [ %18, %tangle8 ], [ %10, %tangle ], !guard !1
  %v1.1 = phi <5 x i1> [ %17, %tangle8 ], [ zeroinitializer, %tangle ]
  %13 = sub i32 %left.1, 1, !guard !1
  %14 = sub i32 %13, 1, !guard !1
  %15 = icmp sgt i32 %14, -1, !guard !1
  %16 = and i1 %15, false, !guard !1
  br i1 %16, label %tangle, label %tangle8

tangle8:                                          ; preds = %tangle6, %tangle
  %left.2 = phi i32 [ %10, %tangle ], [ %14, %tangle6 ], !guard !1
  %v1.2 = phi <5 x i1> [ zeroinitializer, %tangle ], [ %v1.1, %tangle6 ]
  %v.2 = phi <5 x i1> [ %v.0, %tangle ], [ zeroinitializer, %tangle6 ]
  %17 = add <5 x i1> %v1.2, splat (i1 true)
  %18 = sub i32 %left.2, 1, !guard !1
  %19 = icmp sgt i32 %18, -1, !guard !1
  %20 = and i1 %19, false, !guard !1
  br i1 %20, label %tangle6, label %untangled

untangled:                                        ; preds = %tangle8
  %21 = sext <5 x i1> %v.2 to <5 x i8>
  %22 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1280
  store <5 x i8> %21, ptr addrspace(1) %22, align 16
  %23 = sext <5 x i1> %17 to <5 x i8>
  %24 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1296
  store <5 x i8> %23, ptr addrspace(1) %24, align 16
  ret void
}

attributes #0 = { nounwind "amdgpu-waves-per-eu"="1,2" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { noinline nounwind }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1373295690}
!1 = !{}
