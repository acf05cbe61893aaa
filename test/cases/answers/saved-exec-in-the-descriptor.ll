; At eight waves a kernel has 76 SGPRs, and the last four are the descriptor of its stack. A spill
; of all lanes saves EXEC elsewhere. It takes more than ten VGPRs of spilled SGPRs to cause one.
; gpu: gfx900

; [test]
; kernel_name: k
; global_size: 2 1 1
; local_size: 2 1 1
; arg_out: 0 buffer uint[2] 7 8
; arg_in: 1 uint 7

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %kept = call i32 asm sideeffect "", "=s,0"(i32 %n)
  %s0 = call <32 x i32> asm sideeffect "", "=s"()
  %s1 = call <32 x i32> asm sideeffect "", "=s"()
  %s2 = call <32 x i32> asm sideeffect "", "=s"()
  %s3 = call <32 x i32> asm sideeffect "", "=s"()
  %s4 = call <32 x i32> asm sideeffect "", "=s"()
  %s5 = call <32 x i32> asm sideeffect "", "=s"()
  %s6 = call <32 x i32> asm sideeffect "", "=s"()
  %s7 = call <32 x i32> asm sideeffect "", "=s"()
  %s8 = call <32 x i32> asm sideeffect "", "=s"()
  %s9 = call <32 x i32> asm sideeffect "", "=s"()
  %s10 = call <32 x i32> asm sideeffect "", "=s"()
  %s11 = call <32 x i32> asm sideeffect "", "=s"()
  %s12 = call <32 x i32> asm sideeffect "", "=s"()
  %s13 = call <32 x i32> asm sideeffect "", "=s"()
  %s14 = call <32 x i32> asm sideeffect "", "=s"()
  %s15 = call <32 x i32> asm sideeffect "", "=s"()
  %s16 = call <32 x i32> asm sideeffect "", "=s"()
  %s17 = call <32 x i32> asm sideeffect "", "=s"()
  %s18 = call <32 x i32> asm sideeffect "", "=s"()
  %s19 = call <32 x i32> asm sideeffect "", "=s"()
  %s20 = call <32 x i32> asm sideeffect "", "=s"()
  %s21 = call <32 x i32> asm sideeffect "", "=s"()
  %s22 = call <32 x i32> asm sideeffect "", "=s"()
  %s23 = call <32 x i32> asm sideeffect "", "=s"()
  call void asm sideeffect "", "~{s[0:31]},~{s[32:63]},~{s[64:71]},~{vcc}"()
  call void asm sideeffect "", "s"(<32 x i32> %s0)
  call void asm sideeffect "", "s"(<32 x i32> %s1)
  call void asm sideeffect "", "s"(<32 x i32> %s2)
  call void asm sideeffect "", "s"(<32 x i32> %s3)
  call void asm sideeffect "", "s"(<32 x i32> %s4)
  call void asm sideeffect "", "s"(<32 x i32> %s5)
  call void asm sideeffect "", "s"(<32 x i32> %s6)
  call void asm sideeffect "", "s"(<32 x i32> %s7)
  call void asm sideeffect "", "s"(<32 x i32> %s8)
  call void asm sideeffect "", "s"(<32 x i32> %s9)
  call void asm sideeffect "", "s"(<32 x i32> %s10)
  call void asm sideeffect "", "s"(<32 x i32> %s11)
  call void asm sideeffect "", "s"(<32 x i32> %s12)
  call void asm sideeffect "", "s"(<32 x i32> %s13)
  call void asm sideeffect "", "s"(<32 x i32> %s14)
  call void asm sideeffect "", "s"(<32 x i32> %s15)
  call void asm sideeffect "", "s"(<32 x i32> %s16)
  call void asm sideeffect "", "s"(<32 x i32> %s17)
  call void asm sideeffect "", "s"(<32 x i32> %s18)
  call void asm sideeffect "", "s"(<32 x i32> %s19)
  call void asm sideeffect "", "s"(<32 x i32> %s20)
  call void asm sideeffect "", "s"(<32 x i32> %s21)
  call void asm sideeffect "", "s"(<32 x i32> %s22)
  call void asm sideeffect "", "s"(<32 x i32> %s23)
  %sum = add i32 %kept, %id
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

attributes #0 = { "amdgpu-no-flat-scratch-init" "amdgpu-waves-per-eu"="8" }
