; The lanes of an active lane mask whose number does not fit the index type are off.
; gpu: gfx900 gfx1200

; [test]
; kernel_name: mask
; global_size: 1
; arg_out: 0 buffer uint[1] 0x7
; arg_in: 1 uint 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @mask(ptr addrspace(1) %out, i32 %word) {
  %n = trunc i32 %word to i4
  %m = call <32 x i1> @llvm.get.active.lane.mask.v32i1.i4(i4 0, i4 %n)
  store <32 x i1> %m, ptr addrspace(1) %out
  ret void
}
