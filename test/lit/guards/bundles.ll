; A GWS instruction and its bundle's header name the same register.
; RUN: %{wavesel} -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK: v_cndmask_b32
; CHECK: ds_gws_init v{{[0-9]+}} gds
; CHECK-NEXT: s_waitcnt
define amdgpu_kernel void @element(ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %all = load volatile <16 x i32>, ptr addrspace(1) %in
  %count = extractelement <16 x i32> %all, i32 %id
  call void @llvm.amdgcn.ds.gws.init(i32 %count, i32 0)
  ret void
}

; CHECK: v_cvt_f32_u32_e32 [[DATA:v[0-9]+]]
; CHECK: ds_gws_barrier [[DATA]] gds
define amdgpu_kernel void @whole_wave(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = uitofp i32 %id to float
  %bits = bitcast float %own to i32
  call void @llvm.amdgcn.ds.gws.barrier(i32 %bits, i32 0)
  %all = call float @llvm.amdgcn.strict.wwm.f32(float %own)
  store float %all, ptr addrspace(1) %out
  ret void
}
