; Without a strict mode to read them, `set.inactive` only passes on the active lanes.
; gpu: gfx900 gfx1100
; flags: -O0

; [test]
; kernel_name: k
; global_size: 2
; arg_out: 0 buffer uint[2] 5 5
; arg_in: 1 uint 5

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %u) convergent {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %s = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 -1)
  %r = call i32 @llvm.amdgcn.set.inactive.i32(i32 %u, i32 %s)
  %o = getelementptr i32, ptr addrspace(1) %out, i32 %x
  store i32 %r, ptr addrspace(1) %o
  ret void
}
