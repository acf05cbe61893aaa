; gfx600 has no flat accesses, which does not matter where they cannot run.
; RUN: %{wavesel} -mcpu=gfx600 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx600 -wavesel-pipeline=lean < %s | FileCheck %s

; CHECK-LABEL: empty_pattern:
; CHECK-NOT: s_cbranch
; CHECK: s_setpc_b64
define void @empty_pattern(ptr %to, i8 %byte) {
  call void @llvm.experimental.memset.pattern(ptr %to, i8 %byte, i32 0, i1 false)
  ret void
}

; CHECK-LABEL: other_case:
; CHECK: v_mov_b32_e32 v0, 7
; CHECK-NEXT: s_setpc_b64
define i32 @other_case(ptr %from) {
entry:
  switch i32 2, label %done [i32 1, label %read]
read:
  %value = load i32, ptr %from
  br label %done
done:
  %result = phi i32 [7, %entry], [%value, %read]
  ret i32 %result
}
