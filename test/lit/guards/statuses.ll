; The zeros that a result with a status starts from leave the loop, so nothing else parts the loads.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 < %s | FileCheck %s
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 < %s | FileCheck %s
; CHECK-DAG: image_load {{.*}} dmask:0x1
; CHECK-DAG: image_load {{.*}} dmask:0x2 {{.*}} tfe

define amdgpu_ps void @k(ptr addrspace(4) inreg %rp, i32 inreg %n, i32 %x0, ptr addrspace(1) %o) {
e:
  %r = load <8 x i32>, ptr addrspace(4) %rp
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %sum = phi float [0.0, %e], [%s3, %l]
  %x = add i32 %x0, %i
  %a = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 %x, <8 x i32> %r, i32 0, i32 0)
  %b = call {float,i32} @llvm.amdgcn.image.load.1d.sl_f32i32s.i32(i32 2, i32 %x, <8 x i32> %r, i32 1, i32 0)
  %v = extractvalue {float,i32} %b, 0
  %s = extractvalue {float,i32} %b, 1
  %f = uitofp i32 %s to float
  %s1 = fadd float %sum, %a
  %s2 = fadd float %s1, %v
  %s3 = fadd float %s2, %f
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %d
d:
  store float %s3, ptr addrspace(1) %o
  ret void
}

; The sample reads the address of lanes that are off, so it is not written in the loop.
; CHECK-LABEL: {{^}}waterfall:
; CHECK: v_readfirstlane_b32
; CHECK-NOT: 1.0
; CHECK: image_sample
define amdgpu_ps float @waterfall(<8 x i32> %image, <4 x i32> inreg %sampler) {
  %both = call {float, i32} @llvm.amdgcn.image.sample.1d(i32 1, float 1.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 1, i32 0)
  %value = extractvalue {float, i32} %both, 0
  %status = extractvalue {float, i32} %both, 1
  %float = uitofp i32 %status to float
  %sum = fadd float %value, %float
  ret float %sum
}
