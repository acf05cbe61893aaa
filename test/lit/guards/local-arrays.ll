; PAL tells a kernel nothing of its workgroup's size, so its arrays stay in scratch.
; RUN: %{wavesel} -mcpu=gfx900 -mtriple=amdgcn-amd-amdpal < %s | FileCheck %s --implicit-check-not=ds_

; CHECK: buffer_store_short
; CHECK: buffer_load_ushort
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %i, i32 %j) "amdgpu-flat-work-group-size"="1,64" {
  %table = alloca { i32, [5 x i16] }, align 4, addrspace(5)
  %put = getelementptr inbounds { i32, [5 x i16] }, ptr addrspace(5) %table, i32 0, i32 1, i32 %i
  store i16 7, ptr addrspace(5) %put
  %get = getelementptr inbounds { i32, [5 x i16] }, ptr addrspace(5) %table, i32 0, i32 1, i32 %j
  %value = load i16, ptr addrspace(5) %get
  store i16 %value, ptr addrspace(1) %out
  ret void
}
