; A word that a phi's constant shares with the branch before it is made before both use it.
; RUN: %{wavesel} -O0 -mcpu=gfx942 -stop-after=wavesel-select < %s | FileCheck %s

; CHECK: [[HIGH:%[0-9]+]]:{{.*}} = S_MOV_B32 1{{$}}
; CHECK: REG_SEQUENCE {{.*}}[[HIGH]], %subreg.sub1
; CHECK: [[AGAIN:%[0-9]+]]:{{.*}} = S_MOV_B32 1{{$}}
; CHECK: REG_SEQUENCE {{.*}}[[AGAIN]], %subreg.sub1
; CHECK: S_CMP_EQ_U64
define amdgpu_kernel void @shared_word(ptr addrspace(1) %out, i64 %x) {
entry:
  %enters = icmp eq i64 %x, 4294967396
  br i1 %enters, label %loop, label %exit

loop:
  %i = phi i64 [ %next, %loop ], [ 4294967397, %entry ]
  store volatile i64 %i, ptr addrspace(1) %out
  %next = mul i64 %i, %x
  %done = icmp eq i64 %next, %x
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
