; The register that holds a ballot of all lanes is written again, and EXEC must not be.
; gpu: gfx942 gfx1100
; must-not: s_mov_b(32|64) exec(_lo)?, (0|5)\b

; [test]
; kernel_name: high_half
; global_size: 2
; local_size: 2
; arg_out: 0 buffer uint[2] 9 9

; [test]
; kernel_name: round_loop
; global_size: 2
; local_size: 2
; arg_out: 0 buffer uint[2] 5 3
; arg_in: 1 uint 2

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @high_half(ptr addrspace(1) %out) {
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %high = and i64 %lanes, -4294967296
  %any = icmp ne i64 %high, 0
  br i1 %any, label %many, label %end
many:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br label %end
end:
  store <2 x i32> splat (i32 9), ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @round_loop(ptr addrspace(1) %out, i32 %trips) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 5, %entry ], [ %lanes, %loop ]
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store volatile i32 %before, ptr addrspace(1) %slot
  %lanes = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %end
end:
  ret void
}
