; RUN: not %{wavesel} -mcpu=gfx1030 -filetype=null < %s 2>&1 | FileCheck %s --implicit-check-not=error
; RUN: not %{wavesel} -mcpu=gfx1030 -filetype=null -O0 < %s 2>&1 | FileCheck %s --implicit-check-not=error
; RUN: not %{wavesel} -mcpu=gfx1030 -filetype=null -wavesel-pipeline=lean < %s 2>&1 | FileCheck %s --implicit-check-not=error

; CHECK: error: {{.*}} in function inside {{.*}} an operand that must be uniform diverges, so a strict mode cannot compute this
define i32 @inside(ptr addrspace(8) %buffer) {
  %v = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  %w = call i32 @llvm.amdgcn.strict.wwm(i32 %v)
  ret i32 %w
}

define i32 @outside(ptr addrspace(8) %buffer) {
  %v = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %v, i32 0)
  %w = call i32 @llvm.amdgcn.strict.wwm(i32 %all)
  ret i32 %w
}
