; Phis where lanes meet again after a branch.
; RUN: %{wavesel} -mcpu=gfx942 -stop-after=wavesel-legalize < %s > %t.mir
; RUN: %{stage} -mcpu=gfx942 -run-pass=wavesel-regbank -wavesel-print-reasons %t.mir 2> %t.why \
; RUN:   | FileCheck %s
; RUN: FileCheck %s --check-prefix=WHY < %t.why

; WHY-LABEL: reasons in divergent:
; WHY: [[COND:%[0-9]+]] = G_ICMP {{.*}}: divergent, operand
; WHY: G_PHI {{.*}}: divergent, divergent-branch [[COND]]{{$}}
; CHECK-LABEL: name: divergent
; CHECK: :vgpr(s32) = G_PHI
define i32 @divergent(i32 %x, i32 inreg %a, i32 inreg %b) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %then, label %join
then:
  store volatile i32 0, ptr addrspace(3) null
  br label %join
join:
  %r = phi i32 [ %a, %entry ], [ %b, %then ]
  ret i32 %r
}

; CHECK-LABEL: name: uniform
; CHECK: :sgpr(s32) = G_PHI
define i32 @uniform(i32 inreg %x, i32 inreg %a, i32 inreg %b) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %then, label %join
then:
  store volatile i32 0, ptr addrspace(3) null
  br label %join
join:
  %r = phi i32 [ %a, %entry ], [ %b, %then ]
  ret i32 %r
}

; The lanes that skipped the block keep their bits of the mask.
; CHECK-LABEL: name: lane_mask
; CHECK: [[OUTER:%[0-9]+]]:vcc(s1) = G_ICMP intpred(slt)
; CHECK: [[INNER:%[0-9]+]]:vcc(s1) = G_ICMP intpred(ugt)
; CHECK: [[MERGED:%[0-9]+]]:vcc(s1) = {{.*}}set.inactive), [[INNER]](s1), [[OUTER]](s1)
; CHECK: :vcc(s1) = G_PHI [[OUTER]](s1), %bb.{{[0-9]+}}, [[MERGED]](s1)
define i32 @lane_mask(i32 %x, i32 %y) {
entry:
  %outer = icmp slt i32 %y, 5
  %c = icmp eq i32 %x, 0
  br i1 %c, label %then, label %join
then:
  %v = load volatile i32, ptr addrspace(3) null
  %inner = icmp ugt i32 %v, %y
  br label %join
join:
  %b = phi i1 [ %outer, %entry ], [ %inner, %then ]
  %r = select i1 %b, i32 %x, i32 %y
  ret i32 %r
}
