; Each lane has its own private memory, so a load from one address differs between lanes. Here it
; gives each lane its own function to call.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer uint[4] 20 11 20 11

target triple = "amdgcn-amd-amdhsa"

define internal i32 @odd() {
  ret i32 11
}

define internal i32 @even() {
  ret i32 20
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %slot = alloca ptr, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is.odd = trunc i32 %id to i1
  %chosen = select i1 %is.odd, ptr @odd, ptr @even
  store volatile ptr %chosen, ptr addrspace(5) %slot
  %callee = load volatile ptr, ptr addrspace(5) %slot
  %r = call i32 %callee()
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
