; Floats that come from fp8 are shifted and joined as words. The bytes are 0, 1, 1.5 and 2.
; gpu: gfx942

; [test]
; kernel_name: k
; global_size: 1
; arg_in: 1 buffer uint[1] 0x48444000
; arg_out: 0 buffer uint[4] 0 0 0x7fc00000 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %word = load i32, ptr addrspace(1) %p

  %one = call float @llvm.amdgcn.cvt.f32.fp8(i32 %word, i32 1)
  %one.bits = bitcast float %one to i32
  %a = shl i32 %one.bits, 16

  %pair = call <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32 %word, i1 false)
  %pair.bits = bitcast <2 x float> %pair to <2 x i32>
  %high = extractelement <2 x i32> %pair.bits, i32 1
  %b = shl i32 %high, 24

  %less = call float @llvm.amdgcn.cvt.f32.fp8(i32 %word, i32 2)
  %two = call float @llvm.amdgcn.cvt.f32.fp8(i32 %word, i32 3)
  %less.bits = bitcast float %less to i32
  %two.bits = bitcast float %two to i32
  %c = or i32 %less.bits, %two.bits

  %with.a = insertelement <4 x i32> zeroinitializer, i32 %a, i32 0
  %with.b = insertelement <4 x i32> %with.a, i32 %b, i32 1
  %with.c = insertelement <4 x i32> %with.b, i32 %c, i32 2
  store <4 x i32> %with.c, ptr addrspace(1) %out
  ret void
}
