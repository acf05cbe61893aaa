; it does not compile: Operand has incorrect register class.
; With the DAG it passes.
; Replay: wavesel-fuzz --gpu=gfx900 -O2 FILE
; ModuleID = 'fuzz'
source_filename = "fuzz"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: nounwind
define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0, half %1, i64 %2, i32 %3) #0 {
entry:
  %private = alloca [4 x i32], align 16, addrspace(5)
  store volatile half 0xH0000, ptr addrspace(5) %private, align 1, !guard !1
  ret void
}

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 14004}
!1 = !{}
