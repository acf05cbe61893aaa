; Memory has the layout that the IR gives it, whether it holds fat pointers or is reached by one.
; gpu: gfx90a gfx942

; [test]
; kernel_name: padded_arrays
; global_size: 1
; arg_out: 0 buffer uint[8] 0x102 0x107 0x109 0x104 0xaa000001 0xaa000002 0x33445566 0xbbcc1122
; arg_in: 0 buffer uint[8] repeat 0xaaaaaaaa
; arg_in: 1 buffer uint[12] 0x100 0x101 0x102 0x103 0x104 0x105 0x106 0x107 0x108 0x109 0x10a 0x10b

; [test]
; kernel_name: on_the_stack
; global_size: 4
; arg_out: 0 buffer uint[4] 1011 1022 1033 1044
; arg_in: 1 buffer uint[4] 11 22 33 44

; [test]
; kernel_name: by_value
; global_size: 4
; arg_out: 0 buffer uint[4] 1011 1022 1033 1044
; arg_in: 1 buffer uint[4] 11 22 33 44

; [test]
; kernel_name: vector_in_a_buffer
; global_size: 1
; arg_out: 0 buffer uint[2] 33 77
; arg_in: 1 buffer uint[4] 11 22 33 44
; arg_in: 2 buffer uint[32] repeat 0

; [test]
; kernel_name: constant_offset
; global_size: 1
; arg_out: 0 buffer uint[1] 16

; [test]
; kernel_name: after_an_argument
; global_size: 1
; arg_out: 0 buffer uint[1] 1234
; arg_in: 1 uint8 0 0 0 0 0 0 0 0
; arg_in: 2 uint 1234

; [test]
; kernel_name: blocks
; global_size: 1
; arg_in: 0 buffer uint[8] 1 2 3 4 5 6 7 8
; arg_out: 0 buffer uint[8] 1 1 2 3 0x09090909 6 1 1

; [test]
; kernel_name: overlapping_moves
; global_size: 1
; arg_in: 0 buffer uint[16] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
; arg_out: 0 buffer uint[16] 0 0 1 2 3 4 5 7 10 11 12 13 14 15 14 15
; arg_in: 1 uint 24

target triple = "amdgcn-amd-amdhsa"

%Views = type { i32, [2 x { ptr addrspace(7), i32 }] }

@table = addrspace(1) global [17 x i32] [i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16], align 32

define internal ptr addrspace(7) @open(ptr addrspace(1) %p) alwaysinline {
  %fat = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %p, i16 0, i64 128, i32 159744)
  ret ptr addrspace(7) %fat
}

define amdgpu_kernel void @padded_arrays(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %from = call ptr addrspace(7) @open(ptr addrspace(1) %in)
  %to = call ptr addrspace(7) @open(ptr addrspace(1) %out)
  %all = load { [3 x i24], [0 x i32], {}, [2 x [1 x <3 x i32>]] }, ptr addrspace(7) %from, align 4
  %narrow = extractvalue { [3 x i24], [0 x i32], {}, [2 x [1 x <3 x i32>]] } %all, 0, 2
  %a = zext i24 %narrow to i32
  %pairs = load [4 x <3 x i16>], ptr addrspace(7) %from, align 4
  %pair = extractvalue [4 x <3 x i16>] %pairs, 3
  %short = extractelement <3 x i16> %pair, i32 2
  %b = zext i16 %short to i32
  %row = extractvalue { [3 x i24], [0 x i32], {}, [2 x [1 x <3 x i32>]] } %all, 3, 1, 0
  %c = extractelement <3 x i32> %row, i32 1
  %longs = load [3 x i48], ptr addrspace(7) %from, align 4
  %long = extractvalue [3 x i48] %longs, 2
  %d = trunc i48 %long to i32
  %r0 = insertvalue [4 x i32] poison, i32 %a, 0
  %r1 = insertvalue [4 x i32] %r0, i32 %b, 1
  %r2 = insertvalue [4 x i32] %r1, i32 %c, 2
  %r3 = insertvalue [4 x i32] %r2, i32 %d, 3
  store [4 x i32] %r3, ptr addrspace(7) %to
  %at4 = getelementptr i32, ptr addrspace(7) %to, i32 4
  store [2 x i24] [i24 1, i24 2], ptr addrspace(7) %at4
  %at6 = getelementptr i32, ptr addrspace(7) %to, i32 6
  store <2 x i24> <i24 u0x445566, i24 u0x112233>, ptr addrspace(7) %at6, align 4
  %last = getelementptr i8, ptr addrspace(7) %to, i32 30
  store i16 u0xbbcc, ptr addrspace(7) %last
  ret void
}

; The last word is found by its offset in bytes.
define internal i32 @read_last(ptr addrspace(5) %views) alwaysinline {
  %view.p = getelementptr inbounds %Views, ptr addrspace(5) %views, i32 0, i32 1, i32 1
  %p = load ptr addrspace(7), ptr addrspace(5) %view.p
  %x = load i32, ptr addrspace(7) %p
  %bias.p = getelementptr inbounds i8, ptr addrspace(5) %views, i32 128
  %bias = load i32, ptr addrspace(5) %bias.p
  %r = add i32 %x, %bias
  ret i32 %r
}

define internal void @fill(ptr addrspace(5) %views, ptr addrspace(1) %in, i32 %id) alwaysinline {
  %fat = call ptr addrspace(7) @open(ptr addrspace(1) %in)
  %mine = getelementptr i32, ptr addrspace(7) %fat, i32 %id
  %half = insertvalue %Views zeroinitializer, ptr addrspace(7) %mine, 1, 1, 0
  %whole = insertvalue %Views %half, i32 1000, 1, 1, 1
  store %Views %whole, ptr addrspace(5) %views
  ret void
}

define amdgpu_kernel void @on_the_stack(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %views = alloca %Views, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call void @fill(ptr addrspace(5) %views, ptr addrspace(1) %in, i32 %id)
  %r = call i32 @read_last(ptr addrspace(5) %views)
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.at
  ret void
}

define internal i32 @read_copy(ptr addrspace(5) byval(%Views) %views) noinline {
  %r = call i32 @read_last(ptr addrspace(5) %views)
  ret i32 %r
}

define amdgpu_kernel void @by_value(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %views = alloca %Views, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call void @fill(ptr addrspace(5) %views, ptr addrspace(1) %in, i32 %id)
  %r = call i32 @read_copy(ptr addrspace(5) byval(%Views) %views)
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.at
  ret void
}

define amdgpu_kernel void @vector_in_a_buffer(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %room) {
  %fat = call ptr addrspace(7) @open(ptr addrspace(1) %in)
  %slot = call ptr addrspace(7) @open(ptr addrspace(1) %room)
  %both = getelementptr i32, ptr addrspace(7) %fat, <2 x i32> <i32 1, i32 2>
  %half = insertvalue { <2 x ptr addrspace(7)>, i32 } poison, <2 x ptr addrspace(7)> %both, 0
  %whole = insertvalue { <2 x ptr addrspace(7)>, i32 } %half, i32 77, 1
  store volatile { <2 x ptr addrspace(7)>, i32 } %whole, ptr addrspace(7) %slot, align 4
  %again = load volatile <2 x ptr addrspace(7)>, ptr addrspace(7) %slot, align 4
  %second = extractelement <2 x ptr addrspace(7)> %again, i32 1
  %a = load i32, ptr addrspace(7) %second
  %tail = getelementptr i8, ptr addrspace(7) %slot, i32 64
  %b = load volatile i32, ptr addrspace(7) %tail
  %r0 = insertelement <2 x i32> poison, i32 %a, i32 0
  %r = insertelement <2 x i32> %r0, i32 %b, i32 1
  store <2 x i32> %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @constant_offset(ptr addrspace(1) %out) {
  %to = call ptr addrspace(7) @open(ptr addrspace(1) %out)
  %r = load i32, ptr addrspace(1) getelementptr ({ i32, ptr addrspace(7), i32 }, ptr addrspace(1) @table, i32 0, i32 2)
  store i32 %r, ptr addrspace(7) %to
  ret void
}

define amdgpu_kernel void @after_an_argument(ptr addrspace(1) %out, ptr addrspace(7) %unused, i32 %x) {
  store i32 %x, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @blocks(ptr addrspace(1) %out) {
  %p = call ptr addrspace(7) @open(ptr addrspace(1) %out)
  %at1 = getelementptr i32, ptr addrspace(7) %p, i32 1
  call void @llvm.memmove.p7.p7.i32(ptr addrspace(7) align 4 %at1, ptr addrspace(7) align 4 %p, i32 12, i1 false)
  %at4 = getelementptr i32, ptr addrspace(7) %p, i32 4
  call void @llvm.memset.p7.i32(ptr addrspace(7) %at4, i8 9, i32 4, i1 false)
  %at6 = getelementptr i32, ptr addrspace(7) %p, i32 6
  call void @llvm.memcpy.p7.p7.i32(ptr addrspace(7) %at6, ptr addrspace(7) %p, i32 8, i1 false)
  ret void
}

define amdgpu_kernel void @overlapping_moves(ptr addrspace(1) %out, i32 %length) {
  %p = call ptr addrspace(7) @open(ptr addrspace(1) %out)
  %at1 = getelementptr i32, ptr addrspace(7) %p, i32 1
  call void @llvm.memmove.p7.p1.i32(ptr addrspace(7) align 4 %at1, ptr addrspace(1) align 4 %out, i32 %length, i1 false)
  %at8 = getelementptr i32, ptr addrspace(1) %out, i32 8
  %at10 = getelementptr i32, ptr addrspace(7) %p, i32 10
  call void @llvm.memmove.p1.p7.i32(ptr addrspace(1) align 4 %at8, ptr addrspace(7) align 4 %at10, i32 %length, i1 false)
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,64" }
