; gpu: gfx900 gfx1030 gfx1200
; expect: An image atomic whose only user is a loop's phi returns the old value.
; must: image_atomic_add\w* [^\n]*(glc|TH_ATOMIC_RETURN)

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @main(<8 x i32> inreg %image, i32 inreg %trips, i32 %x) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %previous = phi i32 [ 1, %entry ], [ %old, %loop ]
  %old = call i32 @llvm.amdgcn.image.atomic.add.1d.i32.i32(i32 %previous, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %trips
  br i1 %more, label %loop, label %done

done:
  ret void
}
