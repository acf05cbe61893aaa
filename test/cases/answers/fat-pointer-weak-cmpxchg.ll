; gpu: gfx90a gfx942
; A weak compare-and-swap through a buffer pointer says whether it stored. Each lane reports 1 if the flag agrees with what its cell holds afterwards.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 1 1 1 1
; arg_in: 1 buffer uint[4] 5 6 7 8
; arg_in: 2 buffer uint[4] 5 0 7 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %cells, ptr addrspace(1) %guesses) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cells.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %cells, i16 0, i64 16, i32 159744)
  %cells.fat = addrspacecast ptr addrspace(8) %cells.rsrc to ptr addrspace(7)
  %guess.p = getelementptr i32, ptr addrspace(1) %guesses, i32 %id
  %guess = load i32, ptr addrspace(1) %guess.p
  %cell = getelementptr i32, ptr addrspace(7) %cells.fat, i32 %id
  %pair = cmpxchg weak ptr addrspace(7) %cell, i32 %guess, i32 99 syncscope("agent") monotonic monotonic
  %stored = extractvalue { i32, i1 } %pair, 1
  %now = load atomic i32, ptr addrspace(7) %cell syncscope("agent") monotonic, align 4
  %want = select i1 %stored, i32 99, i32 0
  %is99 = icmp eq i32 %now, 99
  %have = select i1 %is99, i32 99, i32 0
  %same = icmp eq i32 %want, %have
  %r = zext i1 %same to i32
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.at
  ret void
}
