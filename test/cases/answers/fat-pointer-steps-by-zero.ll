; At -O1 nothing folds the step before CodeGenPrepare makes a cast of it.
; gpu: gfx942 gfx1030
; flags: -O1

; [test]
; kernel_name: k
; global_size: 1
; local_size: 1
; arg_out: 0 buffer int[2] 0 7
; arg_in: 0 buffer int[2] 0 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %out, i16 0, i64 8, i32 822243328)
  %start = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %second = getelementptr i8, ptr addrspace(7) %start, i32 4
  %member = getelementptr { i32, i32 }, ptr addrspace(7) %second, i32 0, i32 0
  store i32 7, ptr addrspace(7) %member
  ret void
}
