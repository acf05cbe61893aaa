; The size of the buffer is read from a uniform address after a store that may alias it, so it
; arrives in a vector register. It is still uniform and the load needs no waterfall loop; lanes past
; the end get 0.
; gpu: gfx942 gfx1030 gfx1100
; must-not: s_cbranch_execnz

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 50 60 0 0
; arg_in: 1 buffer uint[4] 50 60 70 80
; arg_in: 2 buffer uint[1] 8

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %table, ptr addrspace(1) %size.p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 -1, ptr addrspace(1) %out.p
  %size = load i32, ptr addrspace(1) %size.p
  %size64 = zext i32 %size to i64
  %rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %table, i16 0, i64 %size64, i32 822243328)
  %offset = shl i32 %id, 2
  %r = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %rsrc, i32 %offset, i32 0, i32 0)
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
