; The r600 intrinsics read the sizes from where each runtime has them.
; RUN: %{wavesel} -mcpu=gfx900 -mtriple=amdgcn-- < %s | FileCheck %s --check-prefix=HEADER
; RUN: %{wavesel} -mcpu=gfx900 -mtriple=amdgcn-mesa-mesa3d < %s | FileCheck %s --check-prefix=MESA
; RUN: not %{wavesel} -mcpu=gfx900 -mtriple=amdgcn-amd-amdhsa < %s 2>&1 | FileCheck %s --check-prefix=HSA

; HEADER: s_load_dword [[SIZE:s[0-9]+]], s[{{[0-9:]+}}], 0x1c
; HEADER: [[SIZE]]
; MESA: enable_sgpr_dispatch_ptr = 1
; MESA: s_load_dword [[SIZES:s[0-9]+]], s[4:5], 0x4
; MESA: 16, [[SIZES]]
; HSA: cannot select llvm.r600.read.local.size.y
define amdgpu_kernel void @local_y() "amdgpu-no-dispatch-ptr" {
  %size = call i32 @llvm.r600.read.local.size.y()
  store volatile i32 %size, ptr addrspace(3) null
  ret void
}
