; gpu: gfx900
; flags: -wavesel-pipeline=lean
; expect: A condition that reaches div.fmas in VCC is computed in the whole wave too.

; [test]
; kernel_name: k
; global_size: 2 1 1
; local_size: 2 1 1
; arg_out: 0 buffer uint[2] 1621098496 1621098496

target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %v = call i32 @llvm.amdgcn.set.inactive.i32(i32 %id, i32 99)
  %c = icmp eq i32 %v, 99
  %f = call float @llvm.amdgcn.div.fmas.f32(float 1.0, float 1.0, float 4.0, i1 %c)
  %i = bitcast float %f to i32
  %s = call i32 @llvm.amdgcn.readlane.i32(i32 %i, i32 9)
  %r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %s)
  store i32 %r, ptr addrspace(1) %p
  ret void
}
