; An input of asm goto may follow a label in the constraints, and is still an input.
; gpu: gfx900 gfx1200
; must: s_cmp_eq_u32 s\d+, 0

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 inreg %x) {
  callbr void asm "s_cmp_eq_u32 $1, 0\0As_cbranch_scc1 ${0:l}", "!i,s,~{scc}"(i32 %x)
      to label %on [label %zero]
on:
  ret i32 1
zero:
  ret i32 2
}
