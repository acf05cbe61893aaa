; A sum is clamped after a divergent loop, which itself goes on with the whole sum.
; gpu: gfx900 gfx942 gfx1030 gfx1200

; [test]
; kernel_name: k
; global_size: 2
; arg_in: 1 buffer float[2] 0.75 1.5
; arg_out: 0 buffer float[4] 1.0 4.0 1.0 2.0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %q = getelementptr float, ptr addrspace(1) %in, i32 %id
  %step = load float, ptr addrspace(1) %q
  br label %loop

loop:
  %sum = phi float [ 0.0, %entry ], [ %next, %loop ]
  %trips = phi float [ 0.0, %entry ], [ %counted, %loop ]
  %next = fadd nnan float %sum, %step
  %counted = fadd float %trips, 1.0
  %small = fcmp olt float %next, 3.0
  %early = fcmp olt float %counted, 9.0
  %again = and i1 %small, %early
  br i1 %again, label %loop, label %done

done:
  %positive = call nnan nsz float @llvm.maxnum.f32(float %next, float 0.0)
  %clamped = call nnan nsz float @llvm.minnum.f32(float %positive, float 1.0)
  %first = insertelement <2 x float> poison, float %clamped, i32 0
  %both = insertelement <2 x float> %first, float %counted, i32 1
  %p = getelementptr <2 x float>, ptr addrspace(1) %out, i32 %id
  store <2 x float> %both, ptr addrspace(1) %p
  ret void
}
