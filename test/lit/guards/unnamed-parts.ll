; Only three words of the long vector are used, and variables name the others.
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=debugify < %s | %{wavesel} -mcpu=gfx1250 | FileCheck %s

; CHECK: global_store_b128
define amdgpu_kernel void @k(ptr addrspace(1) %in) {
  %array = alloca [16 x i32], align 16, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %words = load <16 x i32>, ptr addrspace(1) %own, align 16
  store <16 x i32> %words, ptr addrspace(5) %array, align 16
  %zero = and i32 %id, 0
  %place = getelementptr [8 x i8], ptr addrspace(5) %array, i32 %zero
  store i32 0, ptr addrspace(5) %place, align 8
  %first = load <4 x i32>, ptr addrspace(5) %array, align 4
  store <4 x i32> %first, ptr addrspace(1) null, align 16
  ret void
}
