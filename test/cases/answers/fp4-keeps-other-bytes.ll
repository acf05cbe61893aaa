; gpu: gfx950
; expect: A stochastic conversion to fp4 writes one byte, and keeps the other three of the old word.

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[12] repeat 0x11223300 0x11220044 0x11003344 0x00223344
; arg_in: 1 buffer uint[4] 0x11223344 0 0 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %old = load volatile i32, ptr addrspace(1) %in
  %zeros = getelementptr i64, ptr addrspace(1) %in, i32 1
  %floats = load <2 x float>, ptr addrspace(1) %zeros
  %halves = load <2 x half>, ptr addrspace(1) %zeros
  %bfloats = load <2 x bfloat>, ptr addrspace(1) %zeros
  %r0 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.f32(i32 %old, <2 x float> %floats, i32 0, float 1.0, i32 0)
  %p0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %r0, ptr addrspace(1) %p0
  %r1 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.f32(i32 %old, <2 x float> %floats, i32 0, float 1.0, i32 1)
  %p1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %r1, ptr addrspace(1) %p1
  %r2 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.f32(i32 %old, <2 x float> %floats, i32 0, float 1.0, i32 2)
  %p2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %r2, ptr addrspace(1) %p2
  %r3 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.f32(i32 %old, <2 x float> %floats, i32 0, float 1.0, i32 3)
  %p3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %r3, ptr addrspace(1) %p3
  %r4 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.f16(i32 %old, <2 x half> %halves, i32 0, float 1.0, i32 0)
  %p4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %r4, ptr addrspace(1) %p4
  %r5 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.f16(i32 %old, <2 x half> %halves, i32 0, float 1.0, i32 1)
  %p5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %r5, ptr addrspace(1) %p5
  %r6 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.f16(i32 %old, <2 x half> %halves, i32 0, float 1.0, i32 2)
  %p6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %r6, ptr addrspace(1) %p6
  %r7 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.f16(i32 %old, <2 x half> %halves, i32 0, float 1.0, i32 3)
  %p7 = getelementptr i32, ptr addrspace(1) %out, i32 7
  store i32 %r7, ptr addrspace(1) %p7
  %r8 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.bf16(i32 %old, <2 x bfloat> %bfloats, i32 0, float 1.0, i32 0)
  %p8 = getelementptr i32, ptr addrspace(1) %out, i32 8
  store i32 %r8, ptr addrspace(1) %p8
  %r9 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.bf16(i32 %old, <2 x bfloat> %bfloats, i32 0, float 1.0, i32 1)
  %p9 = getelementptr i32, ptr addrspace(1) %out, i32 9
  store i32 %r9, ptr addrspace(1) %p9
  %r10 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.bf16(i32 %old, <2 x bfloat> %bfloats, i32 0, float 1.0, i32 2)
  %p10 = getelementptr i32, ptr addrspace(1) %out, i32 10
  store i32 %r10, ptr addrspace(1) %p10
  %r11 = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.bf16(i32 %old, <2 x bfloat> %bfloats, i32 0, float 1.0, i32 3)
  %p11 = getelementptr i32, ptr addrspace(1) %out, i32 11
  store i32 %r11, ptr addrspace(1) %p11
  ret void
}
