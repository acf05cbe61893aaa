; The DAG gets bfloats back when it takes over a function.
; RUN: %{wavesel} -mcpu=gfx950 -global-isel-abort=2 < %s 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=WARNING < %t

; WARNING: used fallback path for mixed
; CHECK: v_cvt_pk_bf16_f32
; CHECK: ds_pk_add_rtn_bf16
; CHECK: v_dot2{{c?}}_f32_bf16
define float @mixed(ptr addrspace(3) %p, <2 x float> %x) {
  %pair = fptrunc <2 x float> %x to <2 x bfloat>
  %old = atomicrmw fadd ptr addrspace(3) %p, <2 x bfloat> %pair monotonic
  %r = call float @llvm.amdgcn.fdot2.f32.bf16(<2 x bfloat> %old, <2 x bfloat> %pair, float 1.0, i1 false)
  call void @imported()
  ret float %r
}

declare dllimport void @imported()
