; Masking a buffer resource changes only its 48 address bits, so its size and flags survive. Here
; the mask rounds the base down to a word, and the last lane reads past the end and gets 0.
; gpu: gfx942 gfx1030 gfx1100
; must-not: s_cbranch_execnz

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 50 60 70 0
; arg_in: 1 buffer uint[4] 50 60 70 80
; arg_in: 2 ulong 0xfffffffffffc

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %mask) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %skewed = getelementptr i8, ptr addrspace(1) %in, i64 3
  %whole = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %skewed, i16 0, i64 12, i32 822243328)
  %mask48 = trunc i64 %mask to i48
  %rsrc = call ptr addrspace(8) @llvm.ptrmask.p8.i48(ptr addrspace(8) %whole, i48 %mask48)
  %offset = shl i32 %id, 2
  %r = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %rsrc, i32 %offset, i32 0, i32 0)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
