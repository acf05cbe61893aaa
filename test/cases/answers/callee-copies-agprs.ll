; A callee that copies between AGPRs leaves its caller's VGPRs, and its arguments on the stack, alone.
; gpu: gfx908

; [test]
; kernel_name: k
; global_size: 2
; arg_out: 0 buffer uint[2] repeat 42

target triple = "amdgcn-amd-amdhsa"

define weak hidden void @copies(ptr addrspace(1) %out) {
  call void asm sideeffect "", "~{v[2:9]},~{v[10:25]},~{v[24:39]}"()
  %x = call i32 asm sideeffect "v_accvgpr_write_b32 $0, 7\0As_nop 2", "={a1}"()
  call void asm sideeffect "", "{a0}"(i32 %x)
  store i32 0, ptr addrspace(1) %out
  ret void
}

define weak hidden i32 @takes_many([34 x i32] %all) {
  %x = call i32 asm sideeffect "v_accvgpr_write_b32 $0, 7\0As_nop 2", "={a1},~{v[32:39]}"()
  call void asm sideeffect "", "{a0},~{v[0:15]},~{v[16:31]},~{memory}"(i32 %x)
  %first = extractvalue [34 x i32] %all, 31
  %last = extractvalue [34 x i32] %all, 33
  %sum = add i32 %first, %last
  ret i32 %sum
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %kept = call i32 asm sideeffect "v_mov_b32 $0, 42", "={v40}"()
  call void @copies(ptr addrspace(1) %p)
  %none = call i32 @takes_many([34 x i32] zeroinitializer)
  %all = add i32 %kept, %none
  store i32 %all, ptr addrspace(1) %p
  ret void
}
