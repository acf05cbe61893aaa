; An ordered not-equal comparison is false for NaN, so a NaN input selects the constant 12.5, never
; the input itself. Values are given as bit patterns.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 0x41480000 0x41480000 0x41000000 0x41000000
; arg_in: 1 buffer uint[4] 0x7fc00000 0x41480000 0x40400000 0xff800000
; arg_in: 2 float 8.0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, float %other) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x = load float, ptr addrspace(1) %x.p
  %differs = fcmp one float %x, 1.250000e+01
  %r = select i1 %differs, float %other, float 1.250000e+01
  %out.p = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %out.p
  ret void
}
