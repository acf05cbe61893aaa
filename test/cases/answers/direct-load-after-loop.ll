; A lane that leaves a loop keeps its last direct load from LDS, although later trips load in its whole quad.
; gpu: gfx1100 gfx1200
; must: (?s)ds_direct_load (v\d+).*v_mov_b32_e32 v\d+, \1\n.*s_cbranch_execnz

target triple = "amdgcn-amd-amdpal"
define amdgpu_ps float @k(float %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %v = call float @llvm.amdgcn.lds.direct.load.f32(i32 %i)
  %next = add i32 %i, 4
  %more = fcmp olt float %v, %n
  br i1 %more, label %loop, label %done
done:
  ret float %v
}
