; A uniform choice between two buffer resources compiles, reads the chosen buffer and needs no
; waterfall loop.
; gpu: gfx942 gfx1030 gfx1100
; must-not: s_cbranch_execnz

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 1 2 3 4
; arg_in: 1 buffer uint[4] 1 2 3 4
; arg_in: 2 buffer uint[4] 50 60 70 80
; arg_in: 3 uint 0

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 50 60 70 80
; arg_in: 1 buffer uint[4] 1 2 3 4
; arg_in: 2 buffer uint[4] 50 60 70 80
; arg_in: 3 uint 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %which) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %ra = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 16, i32 822243328)
  %rb = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %b, i16 0, i64 16, i32 822243328)
  %first = icmp eq i32 %which, 0
  %rsrc = select i1 %first, ptr addrspace(8) %ra, ptr addrspace(8) %rb
  %offset = shl i32 %id, 2
  %r = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %rsrc, i32 %offset, i32 0, i32 0)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
