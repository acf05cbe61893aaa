; The base of the buffer depends on a division of two kernel arguments. It is uniform, so the load
; needs no waterfall loop.
; gpu: gfx90a gfx942
; must-not: s_cbranch_execnz

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 136 139 142 145
; arg_in: 1 buffer uint[32] 100 103 106 109 112 115 118 121 124 127 130 133 136 139 142 145 148 151 154 157 160 163 166 169 172 175 178 181 184 187 190 193
; arg_in: 2 uint 23
; arg_in: 3 uint 7

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %table, i32 %tile, i32 %per.row) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = udiv i32 %tile, %per.row
  %base = getelementptr [4 x i32], ptr addrspace(1) %table, i32 %row
  %rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %base, i16 0, i64 16, i32 159744)
  %offset = shl i32 %id, 2
  %r = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %rsrc, i32 %offset, i32 0, i32 0)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
