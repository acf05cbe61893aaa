; A callee with a large, highly aligned frame spills SGPRs while SCC is live, and keeps its inactive lanes.
; Replay: wavesel-fuzz --gpu=gfx803 -O0 FILE
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) noalias readonly %in, ptr addrspace(4) %constants, i32 %0) #0 {
entry:
  %1 = call i90 @callee.1(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, i90 0, i90 0)
  ret void
}

define internal i90 @callee.1(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, i90 %0, i90 %1) #1 {
entry:
  %private = alloca [1036 x i32], align 4096, addrspace(5)
  store <12 x i32> zeroinitializer, ptr addrspace(5) %private, align 16, !guard !1
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %2, %loop ], !guard !1
  %2 = add i32 %i, 1, !guard !1
  %3 = icmp ult i32 %i, 0, !guard !1
  br i1 %3, label %loop, label %exit

exit:
  ret i90 0
}

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" }
attributes #1 = { noinline nounwind }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 4468}
!1 = !{}
