; The lanes that skip a musttail call still get their own result.
; gpu: gfx700 gfx900 gfx1100

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer uint[4] 5 7 5 21

target triple = "amdgcn-amd-amdhsa"

define hidden i32 @times7(i32 %x) noinline {
  %r = mul i32 %x, 7
  ret i32 %r
}

define hidden i32 @choose(i32 %x) noinline {
  %odd = trunc i32 %x to i1
  br i1 %odd, label %jump, label %stay
jump:
  %r = musttail call i32 @times7(i32 %x)
  ret i32 %r
stay:
  ret i32 5
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @choose(i32 %id)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
