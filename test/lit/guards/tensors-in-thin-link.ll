; A load sees what a tensor's copy wrote, also after the optimizer of a thin link.
; RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx1250 -nogpulib -flto=thin -c %s -o %t.bc
; RUN: ld.lld -shared -plugin-opt=mcpu=gfx1250 --load-pass-plugin=%{plugin} %t.bc -o %t
; RUN: llvm-objdump -d --mcpu=gfx1250 %t | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: <before_and_after>:
; CHECK: ds_load_b32
; CHECK: s_wait_tensorcnt 0x0
; CHECK: ds_load_b32
define amdgpu_kernel void @before_and_after(ptr addrspace(3) %tile, ptr addrspace(1) %out,
                                            <4 x i32> %place, <8 x i32> %shape) {
  %old = load i32, ptr addrspace(3) %tile
  call void @llvm.amdgcn.tensor.load.to.lds.d2(<4 x i32> %place, <8 x i32> %shape, i32 0)
  call void @llvm.amdgcn.s.wait.tensorcnt(i16 0)
  %new = load i32, ptr addrspace(3) %tile
  %product = mul i32 %new, %old
  store i32 %product, ptr addrspace(1) %out
  ret void
}
