; A wave that ends the program keeps its earlier stores and makes no later one.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[2] 11 0
; arg_in: 0 buffer uint[2] 0 0
; arg_in: 1 uint 1

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[2] 11 22
; arg_in: 0 buffer uint[2] 0 0
; arg_in: 1 uint 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %stops) {
  store volatile i32 11, ptr addrspace(1) %out
  %stop = icmp ne i32 %stops, 0
  br i1 %stop, label %end, label %more
end:
  call void @llvm.amdgcn.endpgm()
  unreachable
more:
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store volatile i32 22, ptr addrspace(1) %second
  ret void
}
