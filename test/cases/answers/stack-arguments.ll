; Arguments that do not fit in registers reach the callee through the stack, lane by lane.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer uint[4] 100 98 96 94

target triple = "amdgcn-amd-amdhsa"

define internal i32 @callee(<32 x i32> %fill, i32 %x, i32 %y) noinline {
  %r = sub i32 %x, %y
  ret i32 %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %twice = shl i32 %id, 1
  %r = call i32 @callee(<32 x i32> zeroinitializer, i32 100, i32 %twice)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
