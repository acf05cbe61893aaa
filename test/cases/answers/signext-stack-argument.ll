; A narrow `signext` argument on the stack keeps its sign.
; gpu: gfx700 gfx900 gfx1100

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer int[4] -2 -1 0 1

target triple = "amdgcn-amd-amdhsa"

define hidden i32 @widen(<31 x i32> %fill, i8 signext %x) noinline {
  %r = sext i8 %x to i32
  ret i32 %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %less = sub i32 %id, 2
  %x = trunc i32 %less to i8
  %r = call i32 @widen(<31 x i32> zeroinitializer, i8 signext %x)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
