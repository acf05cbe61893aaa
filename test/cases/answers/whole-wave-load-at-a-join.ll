; A value that could otherwise live in either file is in VGPRs for its whole-wave move.
; gpu: gfx90a gfx942

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[2] 7 8
; arg_in: 1 buffer uint[2] 7 8
; arg_in: 2 uint 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %u) {
entry:
  %word = load volatile i32, ptr addrspace(1) %in
  %pair = load volatile i64, ptr addrspace(1) %in
  %taken = icmp eq i32 %u, 1
  br i1 %taken, label %then, label %join
then:
  %all.words = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %word)
  %all.pairs = call i64 @llvm.amdgcn.strict.wwm.i64(i64 %pair)
  br label %join
join:
  %x = phi i32 [ %word, %entry ], [ %all.words, %then ]
  %y = phi i64 [ %pair, %entry ], [ %all.pairs, %then ]
  store volatile i64 %y, ptr addrspace(1) %out
  store volatile i32 %x, ptr addrspace(1) %out
  ret void
}
