; A value shifted down to 11 bits still has 11 bits after readlane or readfirstlane, so both masks
; are dropped.
; gpu: gfx900 gfx1100
; must-not: \b0x7ff\b

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 1893 1893 1893 1893
; arg_in: 1 buffer uint[4] 0x12345678 0xfedcba98 0xbadf00d 0x80000001
; arg_in: 2 uint 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %lane) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %x.p
  %top = lshr i32 %x, 21
  %chosen = call i32 @llvm.amdgcn.readlane.i32(i32 %top, i32 %lane)
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %top)
  %a = and i32 %chosen, 2047
  %b = and i32 %first, 2047
  %r = sub i32 %a, %b
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
