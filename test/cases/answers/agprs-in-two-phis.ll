; Two phis that take the same part of a tuple of AGPRs both get all of it, also if the tuple is a phi.
; gpu: gfx908 gfx90a

; [test]
; kernel_name: wide
; global_size: 1
; arg_out: 0 buffer ulong[2] 21474836487 21474836487
; arg_in: 1 uint 3

; [test]
; kernel_name: of_a_phi
; global_size: 1
; arg_out: 0 buffer float[4] 6 6 18 9
; arg_in: 1 uint 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @wide(ptr addrspace(1) %out, i32 %trips) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = phi i64 [ 1, %entry ], [ %part, %loop ]
  %b = phi i64 [ 2, %entry ], [ %part, %loop ]
  %pair = call <2 x i64> asm sideeffect "", "=a,0"(<2 x i64> <i64 3, i64 21474836487>)
  %part = extractelement <2 x i64> %pair, i32 1
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %done
done:
  store i64 %a, ptr addrspace(1) %out
  %second = getelementptr i64, ptr addrspace(1) %out, i32 1
  store i64 %b, ptr addrspace(1) %second
  ret void
}

; Each trip adds 6 to all of one accumulator and 3 to all of the other. The phis lag two trips.
define amdgpu_kernel void @of_a_phi(ptr addrspace(1) %out, i32 %trips) {
entry:
  br label %loop
loop:
  %sixes = phi <4 x float> [ zeroinitializer, %entry ], [ %more.sixes, %loop ]
  %threes = phi <4 x float> [ zeroinitializer, %entry ], [ %more.threes, %loop ]
  %a = phi float [ 1.0, %entry ], [ %part, %loop ]
  %b = phi float [ 2.0, %entry ], [ %part, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %part = extractelement <4 x float> %sixes, i32 0
  %more.sixes = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float 2.0, float 3.0, <4 x float> %sixes, i32 0, i32 0, i32 0)
  %more.threes = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float 1.0, float 3.0, <4 x float> %threes, i32 0, i32 0, i32 0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %done
done:
  %c = extractelement <4 x float> %more.sixes, i32 0
  %d = extractelement <4 x float> %more.threes, i32 0
  %v0 = insertelement <4 x float> poison, float %a, i32 0
  %v1 = insertelement <4 x float> %v0, float %b, i32 1
  %v2 = insertelement <4 x float> %v1, float %c, i32 2
  %v3 = insertelement <4 x float> %v2, float %d, i32 3
  store <4 x float> %v3, ptr addrspace(1) %out
  ret void
}
