; Only bit 0 of the uniform flags word picks between the two per-lane values; its other bits are
; ignored.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 0 1 2 3
; arg_in: 1 buffer uint[4] 5 6 7 8
; arg_in: 2 uint 6

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 5 6 7 8
; arg_in: 1 buffer uint[4] 5 6 7 8
; arg_in: 2 uint 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %flags) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %x.p
  %on = trunc i32 %flags to i1
  %r = select i1 %on, i32 %x, i32 %id
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
