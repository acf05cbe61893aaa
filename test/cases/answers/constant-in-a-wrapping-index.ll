; A constant stays inside an index whose sum wraps round before it is extended.
; gpu: gfx90a gfx942 gfx1100 gfx1200

; [test]
; kernel_name: truncated
; global_size: 4 1 1
; local_size: 4 1 1
; arg_in: 0 buffer int[4] 253 254 255 256
; arg_in: 1 buffer int[16] 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; arg_out: 0 buffer int[4] 100 101 102 103

; [test]
; kernel_name: negative
; global_size: 4 1 1
; local_size: 4 1 1
; arg_in: 0 buffer int[4] 4 5 6 7
; arg_in: 1 buffer int[16] 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; arg_out: 0 buffer int[4] 100 101 102 103

; [test]
; kernel_name: least
; global_size: 4 1 1
; local_size: 4 1 1
; arg_in: 0 buffer int[4] -128 -127 -126 -125
; arg_in: 1 buffer int[16] 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; arg_out: 0 buffer int[4] 100 101 102 103

; [test]
; kernel_name: extended_twice
; global_size: 4 1 1
; local_size: 4 1 1
; arg_in: 0 buffer int[4] 5 6 7 8
; arg_in: 1 buffer int[16] 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; arg_out: 0 buffer int[4] 100 101 102 103

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @truncated(ptr addrspace(1) %out, ptr addrspace(1) %table) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %x = load i32, ptr addrspace(1) %own
  %sum = add nuw nsw i32 %x, 3
  %byte = trunc i32 %sum to i8
  %index = zext i8 %byte to i64
  %p = getelementptr i32, ptr addrspace(1) %table, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %own
  ret void
}

define amdgpu_kernel void @negative(ptr addrspace(1) %out, ptr addrspace(1) %table) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %x = load i32, ptr addrspace(1) %own
  %nibble = trunc i32 %x to i4
  %sum = add i4 %nibble, 4
  %index = sext i4 %sum to i64
  %middle = getelementptr i32, ptr addrspace(1) %table, i64 8
  %p = getelementptr inbounds i32, ptr addrspace(1) %middle, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %own
  ret void
}

define amdgpu_kernel void @least(ptr addrspace(1) %out, ptr addrspace(1) %table) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %x = load i32, ptr addrspace(1) %own
  %byte = trunc i32 %x to i8
  %difference = sub nsw i8 %byte, -128
  %index = sext i8 %difference to i64
  %p = getelementptr i32, ptr addrspace(1) %table, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %own
  ret void
}

define amdgpu_kernel void @extended_twice(ptr addrspace(1) %out, ptr addrspace(1) %table) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %x = load i32, ptr addrspace(1) %own
  %byte = trunc i32 %x to i8
  %difference = sub nuw nsw i8 %byte, 5
  %half = sext i8 %difference to i16
  %index = zext i16 %half to i64
  %p = getelementptr i32, ptr addrspace(1) %table, i64 %index
  %r = load i32, ptr addrspace(1) %p
  store i32 %r, ptr addrspace(1) %own
  ret void
}
