; One index is 65535 and does not wrap. The next one does, to zero.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer int[1] 2
; arg_in: 1 buffer int[65540] repeat 0
; arg_in: 2 uint 45535

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
  store volatile i32 7, ptr addrspace(1) %in
  %end = getelementptr i32, ptr addrspace(1) %in, i64 65535
  store volatile i32 5, ptr addrspace(1) %end
  %v = trunc i32 %n to i16
  %next = add i16 %v, 20001
  %last = add nuw i16 %v, 20000
  %i = zext i16 %next to i64
  %j = zext i16 %last to i64
  %p = getelementptr i32, ptr addrspace(1) %in, i64 %i
  %q = getelementptr i32, ptr addrspace(1) %in, i64 %j
  %x = load i32, ptr addrspace(1) %p
  %y = load i32, ptr addrspace(1) %q
  %difference = sub i32 %x, %y
  store i32 %difference, ptr addrspace(1) %out
  ret void
}
