; A uniform value that only the vector unit can compute is moved to a scalar register for an "s"
; operand of inline assembly.
; gpu: gfx900 gfx942 gfx1100
; must: s_lshl_b32 \w+, (s\d+|vcc_lo|vcc_hi), 4
; must-not: illegal copy

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[1] 336
; arg_in: 1 float 21.5

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %whole = fptoui float %x to i32
  %r = call i32 asm "s_lshl_b32 $0, $1, 4", "=s,s,~{scc}"(i32 %whole)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
