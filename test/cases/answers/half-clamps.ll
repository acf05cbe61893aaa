; amdgcn.fmed3 and rsq.clamp of halves, which are not instructions on every GPU.
; gpu: gfx803 gfx942 gfx1100

; The sources are 0, 0.25, 4 and 16.
; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer ushort[12] 0 0x3800 0x7bff  0x3400 0x3800 0x4000  0x3c00 0x4400 0x3800  0x3c00 0x4800 0x3400
; arg_in: 1 buffer ushort[4] 0 0x3400 0x4400 0x4c00

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in.p = getelementptr half, ptr addrspace(1) %in, i32 %id
  %x = load half, ptr addrspace(1) %in.p
  %unit = call half @llvm.amdgcn.fmed3(half %x, half 0.0, half 1.0)
  %median = call half @llvm.amdgcn.fmed3(half 8.0, half %x, half 0.5)
  %rsq = call half @llvm.amdgcn.rsq.clamp(half %x)
  %r0 = insertvalue [3 x half] poison, half %unit, 0
  %r1 = insertvalue [3 x half] %r0, half %median, 1
  %r = insertvalue [3 x half] %r1, half %rsq, 2
  %out.p = getelementptr [3 x half], ptr addrspace(1) %out, i32 %id
  store [3 x half] %r, ptr addrspace(1) %out.p
  ret void
}
