; gpu: gfx600 gfx942 gfx1100 gfx1250
; expect: An `xor` with false does not invert a branch, even when no rule removes it.
; flags: -O0 -wavesel-disable-rule=idle-logic

; [test]
; kernel_name: choose
; global_size: 1
; arg_out: 0 buffer uint[1] 1
; arg_in: 1 uint 5

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @choose(ptr addrspace(1) %p, i32 %a) {
  %c = icmp eq i32 %a, 5
  %same = xor i1 %c, false
  br i1 %same, label %yes, label %no
yes:
  store volatile i32 1, ptr addrspace(1) %p
  ret void
no:
  store volatile i32 2, ptr addrspace(1) %p
  ret void
}
