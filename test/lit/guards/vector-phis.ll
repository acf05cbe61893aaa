; A vector phi stays whole in a host that lacks llc's -global-isel.
; RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx908 -nogpulib -O2 -fpass-plugin=%{plugin} %{clang-flag} \
; RUN:   -mllvm -print-after=amdgpu-codegenprepare -S %s -o %t 2>&1 | FileCheck %s

; CHECK: phi <4 x float>
; CHECK-NOT: phi float

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <4 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %more = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %a, float %a, <4 x float> %sum, i32 0, i32 0, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %end
end:
  store <4 x float> %more, ptr addrspace(1) %out
  ret void
}
