; The scalar offset is computed from a uniform float and two uniform integers. It is uniform, so the
; load needs no waterfall loop.
; gpu: gfx942 gfx1030 gfx1100
; must-not: s_cbranch_execnz

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 166 169 172 175
; arg_in: 1 buffer uint[32] 100 103 106 109 112 115 118 121 124 127 130 133 136 139 142 145 148 151 154 157 160 163 166 169 172 175 178 181 184 187 190 193
; arg_in: 2 float 13.5
; arg_in: 3 uint 16
; arg_in: 4 uint 9

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %table, float %position, i32 %pitch, i32 %header) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %table, i16 0, i64 128, i32 822243328)
  %whole = fptoui float %position to i32
  %row = and i32 %whole, 7
  %bytes = mul i32 %row, %pitch
  %start = add i32 %bytes, %header
  %soffset = and i32 %start, -4
  %voffset = shl i32 %id, 2
  %r = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %rsrc, i32 %voffset, i32 %soffset, i32 0)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
