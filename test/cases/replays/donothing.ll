; llvm.donothing compiles to nothing.
; Replay: wavesel-fuzz --gpu=gfx942 -O2 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@lds = internal addrspace(3) global [3456 x i8] poison, align 16

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, float %1) #0 {
entry:
  call void @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants)
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

define internal void @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants) #2 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %0 = mul i32 %local, 48, !guard !1
  %1 = getelementptr inbounds i8, ptr addrspace(3) @lds, i32 %0
  store <12 x i32> zeroinitializer, ptr addrspace(3) %1, align 16, !guard !1
  ret void
}

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { noinline nounwind }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 281}
!1 = !{}
