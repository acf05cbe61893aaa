; gpu: gfx900 gfx942 gfx1100 gfx1200
; The address of one variable in LDS is stored to another, through a pointer that is chosen late.

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[1] 7
; arg_in: 1 uint 1

target triple = "amdgcn-amd-amdhsa"

@node = internal addrspace(3) global i32 poison, align 4
@other = internal addrspace(3) global i32 poison, align 4
@head = internal addrspace(3) global ptr addrspace(3) poison, align 4
@tail = internal addrspace(3) global ptr addrspace(3) poison, align 4

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %front) {
  store i32 7, ptr addrspace(3) @node
  store i32 9, ptr addrspace(3) @other
  store ptr addrspace(3) @other, ptr addrspace(3) @head
  fence syncscope("workgroup") seq_cst
  %is.front = icmp ne i32 %front, 0
  %end = select i1 %is.front, ptr addrspace(3) @head, ptr addrspace(3) @tail
  store ptr addrspace(3) @node, ptr addrspace(3) %end
  %first = load ptr addrspace(3), ptr addrspace(3) @head
  %value = load i32, ptr addrspace(3) %first
  store i32 %value, ptr addrspace(1) %out
  ret void
}
