; RUN: not %{wavesel} -mcpu=gfx1030 -filetype=null < %s 2>&1 | FileCheck %s --implicit-check-not=error

; CHECK: error: {{.*}} in function conversion {{.*}} 'uitofp' needs a divergent branch, so a strict mode cannot compute it
define float @conversion(i128 %x) {
  %f = uitofp i128 %x to float
  %w = call float @llvm.amdgcn.strict.wwm(float %f)
  ret float %w
}

; CHECK: error: {{.*}} in function remainder {{.*}} 'frem' needs a divergent branch
define float @remainder(float %x, float %y) {
  %f = frem float %x, %y
  %w = call float @llvm.amdgcn.strict.wqm(float %f)
  ret float %w
}

; CHECK: error: {{.*}} in function quotient {{.*}} 'udiv' needs a divergent branch
define i32 @quotient(i128 %x, i128 %y) {
  %q = udiv i128 %x, %y
  %t = trunc i128 %q to i32
  %w = call i32 @llvm.amdgcn.strict.wwm(i32 %t)
  ret i32 %w
}

; CHECK: error: {{.*}} in function masked {{.*}} 'masked load' needs a divergent branch
define <2 x i32> @masked(ptr addrspace(1) inreg %p, <2 x i1> %mask) {
  %v = call <2 x i32> @llvm.masked.load(ptr addrspace(1) align 4 %p, <2 x i1> %mask, <2 x i32> zeroinitializer)
  %w = call <2 x i32> @llvm.amdgcn.strict.wwm(<2 x i32> %v)
  ret <2 x i32> %w
}

define float @uniform(float inreg %x, float inreg %y) {
  %f = frem float %x, %y
  %w = call float @llvm.amdgcn.strict.wwm(float %f)
  ret float %w
}

define float @outside(float %x, float %y) {
  %f = frem float %x, %y
  %all = call float @llvm.amdgcn.set.inactive(float %f, float 0.0)
  %w = call float @llvm.amdgcn.strict.wwm(float %all)
  ret float %w
}
