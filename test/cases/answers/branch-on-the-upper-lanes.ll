; No active lane is in a constant mask whose upper word is all ones.
; gpu: gfx803 gfx900 gfx942

; [test]
; kernel_name: k
; global_size: 2
; arg_out: 0 buffer uint[1] 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  store volatile i32 1, ptr addrspace(1) %out
  %upper = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 u0xffffffff00000000)
  %active = call i64 @llvm.amdgcn.ballot.i64(i1 %upper)
  %any = icmp ne i64 %active, 0
  br i1 %any, label %some, label %done

some:
  store volatile i32 2, ptr addrspace(1) %out
  br label %done

done:
  ret void
}
