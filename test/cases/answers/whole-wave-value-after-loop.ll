; gpu: gfx900 gfx1100
; expect: A lane that leaves a loop keeps its last value, although later trips compute that in the whole wave.

; [test]
; kernel_name: k
; global_size: 3 1 1
; local_size: 3 1 1
; arg_out: 0 buffer uint[3] 5 30 905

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
  %q = add i32 %v, 5
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %q)
  %v2 = mul i32 %w, %w
  %w2 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %v2)
  store volatile i32 %w2, ptr addrspace(1) %p
  %n = add i32 %i, 1
  %c = icmp ult i32 %i, %id
  br i1 %c, label %loop, label %end
end:
  store i32 %w, ptr addrspace(1) %p
  ret void
}
