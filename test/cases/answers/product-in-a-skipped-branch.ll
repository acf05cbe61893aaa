; A matrix product does not heed EXEC, so a wave that skips its branch must jump over it.
; gpu: gfx908 gfx90a gfx942 gfx950

; [test]
; kernel_name: k
; global_size: 128
; local_size: 128
; arg_out: 0 buffer int[2] 100 104

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wave = lshr i32 %id, 6
  %first = call <4 x i32> @llvm.amdgcn.mfma.i32.4x4x4i8(i32 2, i32 50, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  %second = icmp eq i32 %wave, 1
  br i1 %second, label %then, label %end
then:
  %more = call <4 x i32> @llvm.amdgcn.mfma.i32.4x4x4i8(i32 2, i32 2, <4 x i32> %first, i32 0, i32 0, i32 0)
  br label %end
end:
  %sum = phi <4 x i32> [ %first, %entry ], [ %more, %then ]
  %x = extractelement <4 x i32> %sum, i32 0
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %wave
  store i32 %x, ptr addrspace(1) %p
  ret void
}
