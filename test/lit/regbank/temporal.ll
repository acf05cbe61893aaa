; Values that are uniform inside a loop, and are used after lanes have left it one by one.
; RUN: %{wavesel} -mcpu=gfx942 -stop-after=wavesel-legalize < %s > %t.mir
; RUN: %{stage} -mcpu=gfx942 -run-pass=wavesel-regbank -wavesel-print-reasons %t.mir 2> %t.why \
; RUN:   | FileCheck %s
; RUN: FileCheck %s --check-prefix=WHY < %t.why

; WHY-LABEL: reasons in scalar:
; WHY: G_SUB {{.*}}: divergent, divergent-loop-exit %
; CHECK-LABEL: name: scalar
; CHECK: [[NEXT:%[0-9]+]]:sgpr(s32) = G_MUL
; CHECK: [[KEPT:%[0-9]+]]:vgpr(s32) = COPY [[NEXT]](s32), implicit $exec
; CHECK: G_BR
; CHECK: :vgpr(s32) = G_SUB [[KEPT]],
define i32 @scalar(i32 %n, i32 inreg %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = mul i32 %i, %k
  %done = icmp ugt i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = sub i32 %next, %k
  ret i32 %r
}

; Each trip overwrites only the bits of the lanes that are still in the loop.
; CHECK-LABEL: name: boolean
; CHECK: [[EARLIER:%[0-9]+]]:vcc(s1) = G_PHI
; CHECK: [[MERGED:%[0-9]+]]:vcc(s1) = {{.*}}set.inactive), %{{[0-9]+}}(s1), [[EARLIER]](s1)
; CHECK: G_SELECT [[MERGED]]
define i32 @boolean(i32 %n, i32 inreg %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = mul i32 %i, %k
  %flag = icmp slt i32 %next, 9
  store volatile i1 %flag, ptr addrspace(3) null
  %done = icmp ugt i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = select i1 %flag, i32 %k, i32 7
  ret i32 %r
}

; CHECK-LABEL: name: uniform_exit
; CHECK-NOT: implicit $exec
; CHECK: :sgpr(s32) = G_SUB
define i32 @uniform_exit(i32 inreg %n, i32 inreg %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = mul i32 %i, %k
  %done = icmp ugt i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = sub i32 %next, %k
  ret i32 %r
}
