; The inactive lanes' value reaches the strict mode only through SCC.
; gpu: gfx900 gfx942

; [test]
; kernel_name: k
; global_size: 2
; arg_out: 0 buffer int[1] 11
; arg_in: 1 int 11

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %id, i32 77)
  %far = call i32 @llvm.amdgcn.readlane(i32 %all, i32 40)
  %is = icmp eq i32 %far, 77
  %chosen = select i1 %is, i32 %n, i32 0
  %with = xor i32 %chosen, %id
  %result = call i32 @llvm.amdgcn.strict.wwm(i32 %with)
  %same = xor i32 %result, %id
  store i32 %same, ptr addrspace(1) %out
  ret void
}
