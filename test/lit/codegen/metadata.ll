; What the runtime or the driver must set up for a function.
; RUN: split-file %s %t
; RUN: %{wavesel} -mcpu=gfx942 < %t/lds.ll | FileCheck %s --check-prefix=LDS --implicit-check-not=dynlds
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 < %t/pixel.ll | FileCheck %s --check-prefix=PIXEL

; LDS: hidden_dynamic_lds_size
; LDS: .name: dynamic
; LDS-NOT: hidden_dynamic_lds_size
; LDS: .name: without

; Each member is an input of its own.
; PIXEL: v_add_f32_e32 v0, v0, v2
; PIXEL: (SPI_PS_INPUT_ENA)': 0x7{{$}}

;--- lds.ll
@rest = external addrspace(3) global [0 x i32]
define amdgpu_kernel void @dynamic() {
  store i32 1, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @rest, i32 1)
  ret void
}
define amdgpu_kernel void @without() {
  ret void
}

;--- pixel.ll
define amdgpu_ps float @pixel({[1 x float], float} %a, float %b) {
  %first = extractvalue {[1 x float], float} %a, 0, 0
  %r = fadd float %first, %b
  ret float %r
}
