; gpu: gfx942 gfx950
; expect: A lane mask goes from a comparison straight into inline assembly, and another comes out of it straight into a select.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 9 9 5 5

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %id, 2
  %bit = call i32 asm "v_cndmask_b32 $0, 0, 1, $1", "=v,s"(i1 %low)
  %again = call i1 asm "v_cmp_ne_u32 $0, 0, $1", "=s,v"(i32 %bit)
  %r = select i1 %again, i32 9, i32 5
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.at
  ret void
}
