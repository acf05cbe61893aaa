; A test of a float's class after a loop holds in every lane, although the loop has an equal one.
; gpu: gfx900 gfx1100
; flags: -wavesel-toggle-pass=machine-cse

; [test]
; kernel_name: k
; global_size: 3 1 1
; local_size: 3 1 1
; arg_in: 1 buffer float[3] -1 -2 -3
; arg_out: 0 buffer uint[3] 7 7 7

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %q = getelementptr float, ptr addrspace(1) %in, i32 %id
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%n, %loop]
  %x = load volatile float, ptr addrspace(1) %q
  %normal = call i1 @llvm.amdgcn.class.f32(float %x, i32 8)
  %some = select i1 %normal, i32 5, i32 9
  store volatile i32 %some, ptr addrspace(1) %p
  %n = add i32 %i, 1
  %more = icmp ult i32 %i, %id
  br i1 %more, label %loop, label %end
end:
  %again = call i1 @llvm.is.fpclass.f32(float %x, i32 8)
  %r = select i1 %again, i32 7, i32 0
  store i32 %r, ptr addrspace(1) %p
  ret void
}
