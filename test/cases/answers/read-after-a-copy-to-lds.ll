; gpu: gfx900 gfx942 gfx950 gfx1030
; A variable in LDS is read after a copy to it, whose destination was chosen at run time.

; [test]
; kernel_name: chosen
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[1] 7
; arg_in: 1 buffer uint[1] 7
; arg_in: 2 uint 0

; [test]
; kernel_name: joined
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[1] 7
; arg_in: 1 buffer uint[1] 7
; arg_in: 2 uint 0

; [test]
; kernel_name: joined
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[1] 7
; arg_in: 1 buffer uint[1] 7
; arg_in: 2 uint 1

target triple = "amdgcn-amd-amdhsa"

@even = internal addrspace(3) global [64 x i32] poison, align 4
@odd = internal addrspace(3) global [64 x i32] poison, align 4

define amdgpu_kernel void @chosen(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %which) {
  %is.even = icmp eq i32 %which, 0
  %to = select i1 %is.even, ptr addrspace(3) @even, ptr addrspace(3) @odd
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) %to, i32 4, i32 0, i32 0)
  %value = load i32, ptr addrspace(3) @even
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @joined(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %which) {
  %is.even = icmp eq i32 %which, 0
  br i1 %is.even, label %to.even, label %to.odd
to.even:
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) @even, i32 4, i32 0, i32 0)
  br label %join
to.odd:
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) @odd, i32 4, i32 0, i32 1)
  br label %join
join:
  %first = load volatile i32, ptr addrspace(3) @even
  %second = load volatile i32, ptr addrspace(3) @odd
  %value = select i1 %is.even, i32 %first, i32 %second
  store i32 %value, ptr addrspace(1) %out
  ret void
}
