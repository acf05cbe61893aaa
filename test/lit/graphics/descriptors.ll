; Which descriptors get a waterfall loop, and what it compares.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 < %s | FileCheck %s

; A uniform descriptor needs no loop, even when the vector unit made a word of it.
; CHECK-LABEL: uniform_in_vgpr:
; CHECK: v_readfirstlane_b32
; CHECK-NOT: v_readfirstlane_b32
; CHECK: buffer_load_b32
; CHECK-NOT: s_cbranch_execnz
define amdgpu_ps float @uniform_in_vgpr(<4 x i32> inreg %base, float inreg %size, i32 %at) {
  %records = fptoui float %size to i32
  %desc = insertelement <4 x i32> %base, i32 %records, i32 2
  %r = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %desc, i32 %at, i32 0, i32 0)
  ret float %r
}

; One divergent word is one comparison, and two accesses share the loop.
; CHECK-LABEL: shared_loop:
; CHECK: v_readfirstlane_b32
; CHECK-NOT: v_readfirstlane_b32
; CHECK: v_cmp{{x?}}_eq_u32
; CHECK-NOT: v_cmp
; CHECK: buffer_load_b32
; CHECK-NOT: s_cbranch_execnz
; CHECK: buffer_store_b32
; CHECK: s_cbranch_execnz
; CHECK-NOT: s_cbranch_execnz
define amdgpu_ps void @shared_loop(<4 x i32> inreg %base, i32 %word, i32 %at) {
  %desc = insertelement <4 x i32> %base, i32 %word, i32 0
  %x = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %desc, i32 %at, i32 0, i32 0)
  %y = fmul float %x, %x
  call void @llvm.amdgcn.raw.buffer.store(float %y, <4 x i32> %desc, i32 %at, i32 0, i32 0)
  ret void
}

; The neighbours' coordinates are read on later trips, so the texel may not replace them.
; CHECK-LABEL: derivatives:
; CHECK: v_add_f32_e32 [[COORD:v[0-9]+]],
; CHECK: v_readfirstlane_b32
; CHECK-NOT: image_sample [[COORD]],
; CHECK: image_sample v{{[0-9]+}}, [[COORD]],
; CHECK: s_cbranch_execnz
define amdgpu_ps float @derivatives(<8 x i32> inreg %image, <4 x i32> %sampler, float %x) {
  %s = fadd float %x, 1.0
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %s, <8 x i32> %image, <4 x i32> %sampler, i1 0, i32 0, i32 0)
  ret float %r
}

; The front end's promise makes a load scalar.
; CHECK-LABEL: marked_uniform:
; CHECK: v_readfirstlane_b32
; CHECK: s_load_b32
define amdgpu_ps float @marked_uniform(ptr addrspace(6) inreg %table, i32 %index) {
  %at = getelementptr float, ptr addrspace(6) %table, i32 %index, !amdgpu.uniform !{}
  %r = load float, ptr addrspace(6) %at
  ret float %r
}
