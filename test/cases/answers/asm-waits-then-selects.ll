; gpu: gfx1100
; flags: -mattr=+wavefrontsize64
; expect: Nothing touches a register between the assembly that loads it and the assembly that waits for it.

; [test]
; kernel_name: k
; global_size: 64 1 1
; local_size: 64 1 1
; arg_in: 1 int 3
; arg_out: 0 buffer int[1] 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  store i32 %x, ptr addrspace(1) %out
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %id, 100
  %late = call i32 asm sideeffect "global_load_b32 $0, $1, off", "=&v,v,~{memory}"(ptr addrspace(1) %out)
  %r = call i32 asm sideeffect "s_waitcnt vmcnt(0)\0Av_cndmask_b32 $0, 0, $0, $2", "=v,0,s"(i32 %late, i1 %low)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
