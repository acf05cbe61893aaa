; The host's code generator loaded parts of the vector again after the store, and so gave a wrong answer to compare with.
; Replay: wavesel-fuzz --gpu=gfx1200 -O2 -wavesel-pipeline=lean FILE
target triple = "amdgcn-amd-amdhsa"

@lds = internal addrspace(3) global [4608 x i8] poison, align 16

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %1 = mul i32 %group, 72, !guard !1
  %item = add i32 %1, %local, !guard !1
  %2 = mul i32 %item, 2048, !guard !1
  %3 = zext i32 %2 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %3
  %4 = mul i32 %local, 64, !guard !1
  %5 = getelementptr inbounds i8, ptr addrspace(3) @lds, i32 %4
  store <16 x i32> zeroinitializer, ptr addrspace(3) %5, align 16, !guard !1
  %6 = getelementptr inbounds i8, ptr addrspace(3) %5, i32 2
  %7 = addrspacecast ptr addrspace(3) %6 to ptr
  %8 = load <12 x i32>, ptr %7, align 1
  %9 = shl i32 %item, 3, !guard !1
  %10 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %9
  %11 = getelementptr inbounds i8, ptr addrspace(4) %10, i64 2672
  %12 = load i64, ptr addrspace(4) %11, align 8
  %13 = getelementptr [2 x i8], ptr addrspace(3) %5, i32 0
  %14 = getelementptr i8, ptr addrspace(3) %13, i32 24
  %15 = addrspacecast ptr addrspace(3) %14 to ptr
  store i64 %12, ptr %15, align 2
  %16 = bitcast <12 x i32> %8 to <6 x double>
  %17 = fcmp uno <6 x double> %16, %16, !guard !1
  %18 = select <6 x i1> %17, <6 x double> splat (double 0x7FF8000000000000), <6 x double> %16, !guard !1
  %19 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 640
  store <6 x double> %18, ptr addrspace(1) %19, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 444860089}
!1 = !{}
