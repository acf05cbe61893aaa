; The machine verifier passes when the only reader of a phi is assembly that gets deleted.
; gpu: gfx950
; must: s_endpgm

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = and i32 %id, 2
  %set = icmp ne i32 %bit, 0
  br i1 %set, label %then, label %join
then:
  %made = call <2 x half> asm sideeffect "", "=v,0"(<2 x half> undef)
  br label %join
join:
  %pair = phi <2 x half> [ %made, %then ], [ undef, %entry ]
  %kept = call double asm sideeffect "", "=a,0"(double undef)
  %word = bitcast <2 x half> %pair to i32
  %low = trunc i32 %word to i16
  %dead = call i16 asm "", "=a,0"(i16 %low)
  ret void
}
