; A variadic callee reads arguments of mixed sizes in the way that clang does.
; gpu: gfx803 gfx1100

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer ulong[4] 7 8589934610 17179869213 25769803816

target triple = "amdgcn-amd-amdhsa"

define internal i64 @total(i64 %first, ...) noinline {
  %list = alloca ptr, addrspace(5)
  %copy = alloca ptr, addrspace(5)
  %list.f = addrspacecast ptr addrspace(5) %list to ptr
  %copy.f = addrspacecast ptr addrspace(5) %copy to ptr
  call void @llvm.va_start.p0(ptr %list.f)
  call void @llvm.va_copy.p0(ptr %copy.f, ptr %list.f)
  %word.p = load ptr, ptr %copy.f
  %long.p = getelementptr i8, ptr %word.p, i64 4
  %real.p = getelementptr i8, ptr %word.p, i64 12
  %word = load i32, ptr %word.p
  %long = load i64, ptr %long.p, align 4
  %real = load double, ptr %real.p, align 4
  call void @llvm.va_end.p0(ptr %copy.f)
  call void @llvm.va_end.p0(ptr %list.f)
  %wide = zext i32 %word to i64
  %whole = fptoui double %real to i64
  %a = add i64 %first, %wide
  %b = add i64 %a, %long
  %r = add i64 %b, %whole
  ret i64 %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %id to i64
  %long = shl i64 %wide, 33
  %float = uitofp i32 %id to double
  %real = fmul double %float, 10.0
  %r = call i64 (i64, ...) @total(i64 7, i32 %id, i64 %long, double %real)
  %out.p = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %out.p
  ret void
}
