; A kernel does without a lesser instruction set that its GPU lacks.
; RUN: %{wavesel} -mcpu=gfx900 < %s | FileCheck %s --implicit-check-not=v_pk_ --implicit-check-not=s_add_f32

; CHECK-DAG: v_add_f32
; CHECK-DAG: v_mul_f32
define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q, float %x, <2 x float> %y) #0 {
  %twice = fadd float %x, %x
  store float %twice, ptr addrspace(1) %p
  %squares = fmul <2 x float> %y, %y
  store <2 x float> %squares, ptr addrspace(1) %q
  ret void
}

attributes #0 = { "target-features"="+salu-float,+packed-fp32-ops" }
