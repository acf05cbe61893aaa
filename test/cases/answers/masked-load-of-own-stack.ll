; The address is the same in all lanes, but each reads its own stack and so counts in its own word.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_in: 0 buffer int[4] 0 0 0 0
; arg_out: 0 buffer int[4] 1 1 1 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %a = alloca [2 x i32], align 4, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %id, ptr addrspace(5) %a
  %pair = call <2 x i32> @llvm.masked.load(ptr addrspace(5) align 4 %a, <2 x i1> <i1 true, i1 false>, <2 x i32> zeroinitializer)
  %index = extractelement <2 x i32> %pair, i32 0
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %index
  %old = atomicrmw add ptr addrspace(1) %own, i32 1 syncscope("agent") monotonic
  ret void
}
