; An `or` into an address is no offset if the bit may be set already: each lane reads the odd word
; of its pair.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4
; local_size: 4
; arg_out: 0 buffer uint[4] 101 101 103 103

target triple = "amdgcn-amd-amdhsa"

@words = internal addrspace(3) global [8 x i32] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(3) @words, i32 %id
  %value = add i32 %id, 100
  store i32 %value, ptr addrspace(3) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %address = ptrtoint ptr addrspace(3) %mine to i32
  %odd = or i32 %address, 4
  %odd.p = inttoptr i32 %odd to ptr addrspace(3)
  %r = load i32, ptr addrspace(3) %odd.p
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
