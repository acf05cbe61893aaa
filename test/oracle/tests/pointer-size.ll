; Disagrees with the host on purpose: a pointer to LDS takes 4 bytes on the GPU and 8 there.
; The rest is for the shrinker to remove.

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
  %square = mul i32 %n, %n
  %result = getelementptr i8, ptr addrspace(1) %out, i32 512
  store i32 %square, ptr addrspace(1) %result
  %second = getelementptr ptr addrspace(3), ptr addrspace(1) %out, i32 1
  store i32 305419896, ptr addrspace(1) %second
  ret void
}
