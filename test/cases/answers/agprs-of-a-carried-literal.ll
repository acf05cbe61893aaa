; A literal that a loop carries into AGPRs is not written there from an SGPR, which gfx908 cannot do.
; gpu: gfx908
; must: v_accvgpr_write_b32

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %old = phi <7 x i32> [ splat (i32 807994773), %entry ], [ %new, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = extractelement <7 x i32> %old, i32 4
  %b = extractelement <7 x i32> %old, i32 5
  %one = insertelement <7 x i32> poison, i32 %a, i32 4
  %new = insertelement <7 x i32> %one, i32 %b, i32 5
  call void asm sideeffect "", "a"(<7 x i32> %new)
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %id
  br i1 %again, label %loop, label %done
done:
  ret void
}
