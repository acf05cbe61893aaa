; A call through a divergent pointer runs once for each distinct callee.
; RUN: %{wavesel} -mcpu=gfx942 -stop-after=wavesel-regbank < %s | FileCheck %s -DW=B64
; RUN: %{wavesel} -mcpu=gfx1100 -stop-after=wavesel-regbank < %s | FileCheck %s -DW=B32

; The arguments are set inside the loop, as each callee clobbers them.
; CHECK-LABEL: name: divergent
; CHECK: [[ALL:%[0-9]+]]:{{.*}} = S_MOV_[[W]] $exec
; CHECK: bb.[[PICK:[0-9]+]]
; CHECK-COUNT-2: readfirstlane
; CHECK: [[REST:%[0-9]+]]:{{.*}} = S_AND_SAVEEXEC_[[W]]
; CHECK: $vgpr0 = COPY
; CHECK: G_SI_CALL
; CHECK: S_XOR_[[W]]_term $exec{{(_lo)?}}, [[REST]]
; CHECK-NEXT: SI_WATERFALL_LOOP %bb.[[PICK]]
; CHECK: $exec{{(_lo)?}} = S_MOV_[[W]] [[ALL]]
define void @divergent(ptr %callee) {
  call void %callee(i32 1)
  ret void
}

; CHECK-LABEL: name: uniform
; CHECK-NOT: SAVEEXEC
; CHECK: G_SI_CALL
; CHECK-NOT: SI_WATERFALL_LOOP
define void @uniform(ptr inreg %callee) {
  call void %callee(i32 1)
  ret void
}
