; gpu: gfx90a gfx942
; An array of three-word vectors has a stride of four words, also behind a buffer pointer.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 1005 1013 1021 1029
; arg_in: 1 buffer uint[32] 1000 1001 1002 1003 1004 1005 1006 1007 1008 1009 1010 1011 1012 1013 1014 1015 1016 1017 1018 1019 1020 1021 1022 1023 1024 1025 1026 1027 1028 1029 1030 1031

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %table) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %table.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %table, i16 0, i64 128, i32 159744)
  %table.fat = addrspacecast ptr addrspace(8) %table.rsrc to ptr addrspace(7)
  %pair.p = getelementptr [2 x <3 x i32>], ptr addrspace(7) %table.fat, i32 %id
  %pair = load [2 x <3 x i32>], ptr addrspace(7) %pair.p, align 16
  %second = extractvalue [2 x <3 x i32>] %pair, 1
  %r = extractelement <3 x i32> %second, i32 1
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.at
  ret void
}
