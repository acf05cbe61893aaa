; gpu: gfx900 gfx1030 gfx1100
; expect: A value stays per lane through a chain of tied "r" operands, and an i1 result is a lane mask that a branch follows lane by lane.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 0 1 77 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %once = call i32 asm "", "=r,0"(i32 %id)
  %twice = call i32 asm "", "=r,0"(i32 %once)
  %moved = call i32 asm "v_mov_b32 $0, $1", "=sv,sv"(i32 %twice)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %moved, ptr addrspace(1) %at
  %is.two = call i1 asm "v_cmp_eq_u32_e64 $0, 2, $1", "=s,v"(i32 %id)
  %same = call i1 asm "", "=s,0"(i1 %is.two)
  br i1 %same, label %mark, label %done

mark:
  store volatile i32 77, ptr addrspace(1) %at
  br label %done

done:
  ret void
}
