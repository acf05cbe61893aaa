; LLVM's assembler accepts no long symbol in a vector instruction, so an address comes in words.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1250 < %s > %t.s
; RUN: FileCheck %s < %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdpal -mcpu=gfx1250 %t.s -o /dev/null

@v = addrspace(1) global i32 1

; CHECK-DAG: v_{{.*}}mov_b32{{.*}} v[[LOW:[0-9]+]], v@abs32@lo
; CHECK-DAG: v_{{.*}}mov_b32{{.*}} v[[HIGH:[0-9]+]], v@abs32@hi
; CHECK: global_store_b64 {{.*}}, v[[[LOW]]:[[HIGH]]],
define amdgpu_ps void @stored(ptr addrspace(1) %p) {
  store ptr addrspace(1) @v, ptr addrspace(1) %p
  ret void
}
