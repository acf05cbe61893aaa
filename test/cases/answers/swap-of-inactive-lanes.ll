; gpu: gfx1100 gfx1200
; flags: -mattr=+wavefrontsize64
; expect: Lanes 32 to 35 are inactive, hold 3, and are swapped into lanes 0 to 3 in whole-wave mode.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 3 3 3 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %s = call i32 @llvm.amdgcn.set.inactive.i32(i32 7, i32 3)
  %a = call i32 @llvm.amdgcn.permlane64.i32(i32 %s)
  %b = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %a)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %b, ptr addrspace(1) %at
  ret void
}
