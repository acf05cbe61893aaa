; A product whose result and addend are apart needs 66 registers at once, and assembly leaves 64 VGPRs.
; gpu: gfx90a gfx942
; must: v_mfma_i32_32x32x4

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(i1 %reads) {
entry:
  %held = call <8 x double> asm sideeffect "", "=a,0"(<8 x double> <double 0x9C8731000000001, double 7.812500e-03, double 0xFFFFFFFF0C6B7A59, double 0xFFFFFFFF12345678, double 0x41FFFFFFFF, double 0.000000e+00, double 0x231818CE3F800000, double 0xFFFFFFFFFFFFFFFF>)
  %dead = call <16 x i32> asm sideeffect "", "=a,0"(<16 x i32> zeroinitializer)
  br label %loop
loop:
  %sum = phi <32 x i32> [ zeroinitializer, %entry ], [ %next, %join ]
  %other = phi <8 x double> [ %held, %entry ], [ zeroinitializer, %join ]
  br i1 %reads, label %read, label %add
read:
  %first = extractelement <32 x i32> %sum, i64 0
  %words = insertelement <16 x i32> <i32 0, i32 poison, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>, i32 %first, i64 1
  %taken = bitcast <16 x i32> %words to <8 x double>
  br label %join
add:
  %more = call <32 x i32> @llvm.amdgcn.mfma.i32.32x32x4i8(i32 3, i32 1, <32 x i32> %sum, i32 0, i32 0, i32 0)
  br label %join
join:
  %next = phi <32 x i32> [ zeroinitializer, %read ], [ %more, %add ]
  %last = phi <8 x double> [ %taken, %read ], [ %other, %add ]
  br i1 %reads, label %loop, label %wait
wait:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %leaves = icmp eq i32 %id, 0
  br i1 %leaves, label %done, label %wait
done:
  store <8 x double> %last, ptr addrspace(1) null, align 16
  ret void
}
