; LLVM leaves a reduction of three bfloats that may be reassociated, and it still compiles.
; gpu: gfx900 gfx1200

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer ushort[2] 0x4120 0x41c0
; arg_in: 1 buffer ushort[4] 0x4000 0x4040 0x4080 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <3 x bfloat>, ptr addrspace(1) %in
  %sum = call reassoc bfloat @llvm.vector.reduce.fadd(bfloat 1.0, <3 x bfloat> %v)
  %product = call reassoc bfloat @llvm.vector.reduce.fmul(bfloat 1.0, <3 x bfloat> %v)
  store bfloat %sum, ptr addrspace(1) %out
  %next = getelementptr bfloat, ptr addrspace(1) %out, i32 1
  store bfloat %product, ptr addrspace(1) %next
  ret void
}
