; Only its variable names the words of the atomic's result, which a waterfall loop carries.
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=debugify < %s \
; RUN:   | %{wavesel} -mcpu=gfx90a -verify-machineinstrs | FileCheck %s

; CHECK: buffer_atomic_sub_x2
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = zext i32 %id to i64
  %own = getelementptr i8, ptr addrspace(1) %out, i64 %offset
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %own, i16 0, i64 0, i32 0)
  %old = call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.sub(i64 0, ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  store i64 %old, ptr addrspace(1) null, align 16
  ret void
}
