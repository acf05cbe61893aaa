; With `sgpr-init-bug` a kernel has 96 SGPRs, and a callee under pressure leaves it six of them.
; gpu: gfx802

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[1] 7

target triple = "amdgcn-amd-amdhsa"

define internal void @crowded(ptr %out) noinline {
  %s0 = call <16 x i32> asm sideeffect "", "=s"()
  %s1 = call <16 x i32> asm sideeffect "", "=s"()
  %s2 = call <16 x i32> asm sideeffect "", "=s"()
  %s3 = call <16 x i32> asm sideeffect "", "=s"()
  %s4 = call <16 x i32> asm sideeffect "", "=s"()
  %s5 = call <4 x i32> asm sideeffect "", "=s"()
  %s6 = call <4 x i32> asm sideeffect "", "=s"()
  %s7 = call <4 x i32> asm sideeffect "", "=s"()
  %s8 = call <4 x i32> asm sideeffect "", "=s"()
  call void asm sideeffect "", "s,~{vcc}"(<16 x i32> %s0)
  call void asm sideeffect "", "s,~{vcc}"(<16 x i32> %s1)
  call void asm sideeffect "", "s,~{vcc}"(<16 x i32> %s2)
  call void asm sideeffect "", "s,~{vcc}"(<16 x i32> %s3)
  call void asm sideeffect "", "s,~{vcc}"(<16 x i32> %s4)
  call void asm sideeffect "", "s,~{vcc}"(<4 x i32> %s5)
  call void asm sideeffect "", "s,~{vcc}"(<4 x i32> %s6)
  call void asm sideeffect "", "s,~{vcc}"(<4 x i32> %s7)
  call void asm sideeffect "", "s,~{vcc}"(<4 x i32> %s8)
  store i32 7, ptr %out
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %flat = addrspacecast ptr addrspace(1) %out to ptr
  call void @crowded(ptr %flat)
  ret void
}
