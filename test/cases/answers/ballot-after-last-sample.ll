; A ballot after the last sample does not count the helper lanes.
; gpu: gfx900
; flags: -wavesel-pipeline=lean
; must: s_and_b(?:32|64) exec(?:_lo)?, exec(?:_lo)?, s(?:.*\n)+?\s*s_bcnt1

target triple = "amdgcn-amd-amdpal"
define amdgpu_ps void @k(<8 x i32> inreg %img, <4 x i32> inreg %smp, ptr addrspace(8) inreg %u, i32 %o) {
  %x = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %u, i32 %o, i32 0, i32 0)
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  %c = icmp ult i32 %o, 40
  %b = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %all = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %n = call i64 @llvm.ctpop(i64 %all)
  %s = add i64 %b, %n
  call void @llvm.amdgcn.raw.ptr.buffer.store.f32(float %t, ptr addrspace(8) %u, i32 %o, i32 64, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i64(i64 %s, ptr addrspace(8) %u, i32 %o, i32 0, i32 0)
  ret void
}
