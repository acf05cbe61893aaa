; An argument beyond the reach of an offset field is written through the stack pointer's value for
; one lane.
; gpu: gfx900
; must: s_lshr_b32 s\d+, s32, 6

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 70 71 72 73

target triple = "amdgcn-amd-amdhsa"

define internal i32 @last(ptr addrspace(5) byval([1030 x i32]) %words) noinline {
  %at = getelementptr i32, ptr addrspace(5) %words, i32 1029
  %r = load i32, ptr addrspace(5) %at
  ret i32 %r
}

define internal i32 @passes(i32 %x) noinline {
  %words = alloca [1030 x i32], addrspace(5)
  %at = getelementptr i32, ptr addrspace(5) %words, i32 1029
  store i32 %x, ptr addrspace(5) %at
  %r = call i32 @last(ptr addrspace(5) byval([1030 x i32]) %words)
  %kept = add i32 %r, 70
  ret i32 %kept
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @passes(i32 %id)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
