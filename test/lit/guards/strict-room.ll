; All 32 words are live at once in the whole wave, and there are 24 VGPRs.
; RUN: not %{wavesel} -mcpu=gfx900 < %s 2>&1 | FileCheck %s

; CHECK: the whole-wave values of 'k' cannot be spilled, and do not fit its budget of VGPRs
define amdgpu_kernel void @k(ptr addrspace(1) %p, i1 %first) "amdgpu-num-vgpr"="24" "amdgpu-flat-work-group-size"="1,64" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <32 x i32>, ptr addrspace(1) %p, i32 %id
  %words = load <32 x i32>, ptr addrspace(1) %own
  br i1 %first, label %clear, label %read
clear:
  store volatile <32 x i32> zeroinitializer, ptr addrspace(1) %own
  br label %read
read:
  %all = call <32 x i32> @llvm.amdgcn.strict.wwm(<32 x i32> %words)
  store <32 x i32> %all, ptr addrspace(1) %own
  ret void
}
