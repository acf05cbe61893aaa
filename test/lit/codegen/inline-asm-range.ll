; An immediate just outside its constraint's range is an error.
; RUN: not %{wavesel} -mcpu=gfx942 -filetype=null < %s 2>&1 | FileCheck %s

define void @out_of_range() {
  ; CHECK: error: {{.*}}invalid operand for inline asm constraint 'I'
  call void asm sideeffect "; $0", "I"(i32 65)
  ; CHECK: error: {{.*}}invalid operand for inline asm constraint 'J'
  call void asm sideeffect "; $0", "J"(i32 32768)
  ; CHECK: error: {{.*}}invalid operand for inline asm constraint 'A'
  call void asm sideeffect "; $0", "A"(float 8.0)
  ; CHECK: error: {{.*}}invalid operand for inline asm constraint 'B'
  call void asm sideeffect "; $0", "B"(i64 2147483648)
  ret void
}
