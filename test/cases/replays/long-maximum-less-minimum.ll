; The host gets a long maximum less a minimum right, if one operand is the largest number.
; Replay: wavesel-fuzz --gpu=gfx90a -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@lds = internal addrspace(3) global [3456 x i8] poison, align 16

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, <2 x i128> %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %5 = mul i32 %local, 48, !guard !1
  %6 = getelementptr inbounds i8, ptr addrspace(3) @lds, i32 %5
  store <12 x i32> zeroinitializer, ptr addrspace(3) %6, align 16, !guard !1
  %7 = and i32 %0, 3, !guard !1
  %8 = sub i32 %7, 1024, !guard !1
  %9 = freeze i32 %8, !guard !1
  %10 = getelementptr [4 x i8], ptr addrspace(1) %in, i32 %9
  %11 = getelementptr i8, ptr addrspace(1) %10, i32 4120
  %12 = load <2 x i128>, ptr addrspace(1) %11, align 4
  %13 = call range(i128 -9223372036854775808, 18446744073709551617) <2 x i128> @llvm.umax.v2i128(<2 x i128> splat (i128 -1), <2 x i128> %12)
  %14 = call <2 x i128> @llvm.umin.v2i128(<2 x i128> splat (i128 -1), <2 x i128> %12)
  %15 = sub <2 x i128> %13, %14
  %16 = getelementptr inbounds nuw [2 x i8], ptr addrspace(3) %6, i64 0
  %17 = getelementptr inbounds nuw i8, ptr addrspace(3) %16, i32 14
  store <2 x i128> %15, ptr addrspace(3) %17, align 2
  %18 = getelementptr nuw [4 x i8], ptr addrspace(3) %6, i64 0
  %19 = getelementptr nuw i8, ptr addrspace(3) %18, i32 16
  %20 = load <4 x i32>, ptr addrspace(3) %19, align 4
  %21 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 528
  store <4 x i32> %20, ptr addrspace(1) %21, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare <2 x i128> @llvm.umax.v2i128(<2 x i128>, <2 x i128>) #2

declare <2 x i128> @llvm.umin.v2i128(<2 x i128>, <2 x i128>) #2

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1180755086}
!1 = !{}
