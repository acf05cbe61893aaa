; A callee writes to its own copy of a byval argument, and returns through an sret pointer. A result
; too large for registers comes back through the stack.
; gpu: gfx600 gfx942

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer uint[16] 10 3 18 100 11 4 20 101 12 5 22 102 13 6 24 103

target triple = "amdgcn-amd-amdhsa"

%record = type { i8, i32, [3 x i16] }

define internal void @total(ptr addrspace(5) sret(i32) %result,
                            ptr addrspace(5) byval(%record) %in) noinline {
  %word.p = getelementptr %record, ptr addrspace(5) %in, i32 0, i32 1
  %half.p = getelementptr %record, ptr addrspace(5) %in, i32 0, i32 2, i32 2
  %byte = load i8, ptr addrspace(5) %in
  %word = load i32, ptr addrspace(5) %word.p
  %half = load i16, ptr addrspace(5) %half.p
  store volatile i32 -1, ptr addrspace(5) %word.p
  store volatile i16 -1, ptr addrspace(5) %half.p
  %a = zext i8 %byte to i32
  %b = zext i16 %half to i32
  %c = add i32 %a, %b
  %r = add i32 %c, %word
  store i32 %r, ptr addrspace(5) %result
  ret void
}

define internal [40 x i32] @large(i32 %x) noinline {
  %r = insertvalue [40 x i32] zeroinitializer, i32 %x, 39
  ret [40 x i32] %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in = alloca %record, addrspace(5)
  %result = alloca i32, addrspace(5)
  %word.p = getelementptr %record, ptr addrspace(5) %in, i32 0, i32 1
  %half.p = getelementptr %record, ptr addrspace(5) %in, i32 0, i32 2, i32 2
  %word = add i32 %id, 10
  %short = trunc i32 %id to i16
  %half = add i16 %short, 3
  store i8 5, ptr addrspace(5) %in
  store i32 %word, ptr addrspace(5) %word.p
  store i16 %half, ptr addrspace(5) %half.p
  call void @total(ptr addrspace(5) sret(i32) %result, ptr addrspace(5) byval(%record) %in)
  %a = load volatile i32, ptr addrspace(5) %word.p
  %kept = load volatile i16, ptr addrspace(5) %half.p
  %b = zext i16 %kept to i32
  %c = load i32, ptr addrspace(5) %result
  %x = add i32 %id, 100
  %all = call [40 x i32] @large(i32 %x)
  %d = extractvalue [40 x i32] %all, 39
  %r0 = insertelement <4 x i32> poison, i32 %a, i32 0
  %r1 = insertelement <4 x i32> %r0, i32 %b, i32 1
  %r2 = insertelement <4 x i32> %r1, i32 %c, i32 2
  %r = insertelement <4 x i32> %r2, i32 %d, i32 3
  %out.p = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  store <4 x i32> %r, ptr addrspace(1) %out.p
  ret void
}
