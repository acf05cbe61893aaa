; gpu: gfx900 gfx1100
; flags: -wavesel-pipeline=lean
; expect: A reduction after the last sample does not visit the helper lanes, in which its operand was not computed.
; must: s_and_b(?:32|64) exec(?:_lo)?, exec(?:_lo)?, s(?:.*\n)+?\s*s_mov_b(?:32|64) s\S+, exec(?:.*\n)+?.*Loop Header

target triple = "amdgcn-amd-amdpal"
define amdgpu_ps void @k(<8 x i32> inreg %img, <4 x i32> inreg %smp, ptr addrspace(8) inreg %u, i32 %o) {
  %x = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %u, i32 %o, i32 0, i32 0)
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  %i = fptoui float %t to i32
  %m = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %i, i32 1)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %m, ptr addrspace(8) %u, i32 %o, i32 0, i32 0)
  ret void
}
