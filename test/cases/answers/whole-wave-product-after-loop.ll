; A lane that leaves a loop keeps its last product, although later trips run in the whole wave.
; gpu: gfx908 gfx90a gfx942

; [test]
; kernel_name: k
; global_size: 3 1 1
; local_size: 3 1 1
; arg_out: 0 buffer uint[3] 5 10 15

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store volatile i32 0, ptr addrspace(1) %p
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%n, %loop]
  %x = load volatile i32, ptr addrspace(1) %p
  %v = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 0)
  %sums = insertelement <4 x i32> zeroinitializer, i32 %v, i32 0
  %product = call <4 x i32> @llvm.amdgcn.mfma.i32.4x4x4i8(i32 1, i32 5, <4 x i32> %sums, i32 0, i32 0, i32 0)
  %a = extractelement <4 x i32> %product, i32 0
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %a)
  store volatile i32 %w, ptr addrspace(1) %p
  %n = add i32 %i, 1
  %c = icmp ult i32 %i, %id
  br i1 %c, label %loop, label %end
end:
  store i32 %a, ptr addrspace(1) %p
  ret void
}
