; gpu: gfx90a gfx942
; A struct that holds a buffer pointer is stored whole, and the word after the pointer is read back by its address.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 40 41 42 43
; arg_in: 1 buffer uint[64] repeat 7
; arg_in: 2 buffer uint[4] 1 2 3 4

target triple = "amdgcn-amd-amdhsa"

%View = type { ptr addrspace(7), i32 }

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %views, ptr addrspace(1) %table) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %table.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %table, i16 0, i64 16, i32 159744)
  %table.fat = addrspacecast ptr addrspace(8) %table.rsrc to ptr addrspace(7)
  %length = add i32 %id, 40
  %half = insertvalue %View poison, ptr addrspace(7) %table.fat, 0
  %view = insertvalue %View %half, i32 %length, 1
  %view.p = getelementptr %View, ptr addrspace(1) %views, i32 %id
  store %View %view, ptr addrspace(1) %view.p, align 4
  %length.p = getelementptr %View, ptr addrspace(1) %views, i32 %id, i32 1
  %r = load volatile i32, ptr addrspace(1) %length.p
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.at
  ret void
}
