; gpu: gfx1250
; expect: A transcendental in assembly leaves its result in a named register.

; [test]
; kernel_name: k
; global_size: 32 1 1
; local_size: 32 1 1
; arg_in: 1 float 4
; arg_out: 0 buffer float[1] 1.25

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %q = call float asm "v_rcp_f32 $0, $1", "={v5},v"(float %x)
  %r = fadd float %q, 1.0
  store float %r, ptr addrspace(1) %out
  ret void
}
