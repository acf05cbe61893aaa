; Small shaders for wavesel-shader-diff: a textured pixel, a loop over a buffer, and a vertex part.

define amdgpu_ps void @pixel(ptr addrspace(4) inreg %table, float %u, float %v) {
  %image = load <8 x i32>, ptr addrspace(4) %table
  %sampler.place = getelementptr i8, ptr addrspace(4) %table, i64 32
  %sampler = load <4 x i32>, ptr addrspace(4) %sampler.place
  %s = fmul float %u, 3.0
  %t = fadd float %v, %u
  %texel = call <4 x float> @llvm.amdgcn.image.sample.2d(i32 15, float %s, float %t, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %red = extractelement <4 x float> %texel, i32 0
  %alpha = extractelement <4 x float> %texel, i32 3
  %visible = fcmp ogt float %alpha, 0.25
  call void @llvm.amdgcn.kill(i1 %visible)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 9, float %red, float poison, float poison, float %alpha, i1 true, i1 true)
  ret void
}

define amdgpu_cs void @sum(<4 x i32> inreg %buffer, i32 inreg %count, i32 %item) {
entry:
  %base = shl i32 %item, 8
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %total = phi i32 [0, %entry], [%more, %loop]
  %step = shl i32 %i, 2
  %offset = add i32 %base, %step
  %word = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  %more = add i32 %total, %word
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  call void @llvm.amdgcn.raw.buffer.store(i32 %more, <4 x i32> %buffer, i32 %base, i32 0, i32 0)
  ret void
}

define amdgpu_vs {i32, float} @part(<4 x i32> inreg %buffer, i32 inreg %first, i32 %vertex) {
  %x = call float @llvm.amdgcn.struct.tbuffer.load(<4 x i32> %buffer, i32 %vertex, i32 8, i32 0, i32 22, i32 0)
  %half = fmul float %x, 0.5
  %tag = xor i32 %first, 21
  %one = insertvalue {i32, float} poison, i32 %tag, 0
  %both = insertvalue {i32, float} %one, float %half, 1
  ret {i32, float} %both
}
