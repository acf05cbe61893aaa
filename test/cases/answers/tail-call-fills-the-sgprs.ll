; A tail call compiles although its `inreg` arguments leave no SGPRs for the callee's address.
; gpu: gfx700 gfx900 gfx1100

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer uint[4] 1 2 3 4

target triple = "amdgcn-amd-amdhsa"

define hidden i32 @last(<18 x i32> inreg %v, i32 %x) noinline {
  %e = extractelement <18 x i32> %v, i32 17
  %r = add i32 %e, %x
  ret i32 %r
}

define hidden i32 @forward(i32 %x) noinline {
  %r = tail call i32 @last(<18 x i32> inreg splat (i32 1), i32 %x)
  ret i32 %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @forward(i32 %id)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
