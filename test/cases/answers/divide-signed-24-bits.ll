; gpu: gfx900 gfx1100
; Values of 24 bits are divided, each dividend one short of a multiple of its divisor.

; [test]
; kernel_name: k
; global_size: 8 1 1
; local_size: 8 1 1
; arg_out: 0 buffer uint[8] 0x51eb7 0x469ed 0x42107 0x31f37 0x2fa0a 0x2b930 0x29cbb 0x28f5b
; arg_in: 1 buffer uint[8] 0x7ffff7 0x7ffff5 0x7ffff7 0x7ffff7 0x7fffd8 0x7ffffe 0x7ffffb 0x7ffff7
; arg_in: 2 buffer uint[8] 25 29 31 41 43 47 49 50

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.p
  %y.p = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.p
  %x24 = trunc i32 %x to i24
  %y24 = trunc i32 %y to i24
  %a = sext i24 %x24 to i32
  %b = sext i24 %y24 to i32
  %r = sdiv i32 %a, %b
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.at
  ret void
}
