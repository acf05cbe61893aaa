; `c` and `b` call each other, and `c` also calls `a`, which is printed last and needs the most VGPRs.
; RUN: %{wavesel} -mcpu=gfx900 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx900 -wavesel-pipeline=lean < %s | FileCheck %s
; CHECK-COUNT-3: .vgpr_count: 101

define internal void @a(i32 %m) noinline {
  call void asm sideeffect "", "~{v100}"()
  switch i32 %m, label %e [i32 1, label %l0]
l0:
  call void @b(i32 0)
  br label %e
e:
  ret void
}

define internal void @b(i32 %m) noinline {
  switch i32 %m, label %e [i32 1, label %l0]
l0:
  call void @c(i32 0)
  br label %e
e:
  ret void
}

define internal void @c(i32 %m) noinline {
  switch i32 %m, label %e [i32 1, label %l0 i32 2, label %l1]
l0:
  call void @a(i32 0)
  br label %e
l1:
  call void @b(i32 0)
  br label %e
e:
  ret void
}

define amdgpu_kernel void @ka(i32 %m) {
 call void @a(i32 %m)
 ret void
}

define amdgpu_kernel void @kb(i32 %m) {
 call void @b(i32 %m)
 ret void
}

define amdgpu_kernel void @kc(i32 %m) {
 call void @c(i32 %m)
 ret void
}
