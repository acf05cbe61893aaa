; A callee that saves EXEC in its last SGPRs leaves room for its kernel's flat scratch base.
; gpu: gfx700

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[1] 7

target triple = "amdgcn-amd-amdhsa"

define weak hidden void @idle() {
  ret void
}

define internal void @crowded(ptr %out) noinline "amdgpu-num-vgpr"="40" "amdgpu-waves-per-eu"="1,3" {
  %first = call <2 x i32> asm sideeffect "", "=s"()
  %second = call <2 x i32> asm sideeffect "", "=s"()
  call void asm sideeffect "", "s,~{s[4:19]},~{s[20:27]},~{s[28:29]},~{s[30:31]},~{s[34:35]},~{s[36:67]},~{s[68:83]},~{s[84:91]},~{s[92:95]},~{vcc}"(<2 x i32> %second)
  call void asm sideeffect "", "s"(<2 x i32> %first)
  %many = call <32 x i32> asm sideeffect "", "=s"()
  call void @idle()
  call void asm sideeffect "", "s"(<32 x i32> %many)
  store i32 7, ptr %out
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %flat = addrspacecast ptr addrspace(1) %out to ptr
  call void @crowded(ptr %flat)
  ret void
}
