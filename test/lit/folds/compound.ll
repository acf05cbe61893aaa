; Several steps that the GPU has in fewer.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}long_mad:
; CHECK-NOT: {{v_add_co|v_lshl_add_u64}}
; CHECK: s_setpc
define i64 @long_mad(i64 %a, i64 %b, i64 %c) {
  %p = mul i64 %a, %b
  %r = add i64 %p, %c
  ret i64 %r
}

; CHECK-LABEL: {{^}}distance:
; CHECK: v_sad_u32
define i32 @distance(i32 %a, i32 %b) {
  %max = call i32 @llvm.umax.i32(i32 %a, i32 %b)
  %min = call i32 @llvm.umin.i32(i32 %b, i32 %a)
  %r = sub i32 %max, %min
  ret i32 %r
}

; CHECK-LABEL: {{^}}ordered:
; CHECK-NOT: v_cmp
; CHECK: v_cmp_{{[ou]}}_f32
; CHECK-NOT: v_cmp
; CHECK: s_setpc
define i32 @ordered(float %x, float %y) {
  %a = fcmp uno float %x, 0.0
  %b = fcmp uno float %y, 0.0
  %p = sext i1 %a to i32
  %q = sext i1 %b to i32
  %either = or i32 %p, %q
  %neither = icmp eq i32 %either, 0
  %r = sext i1 %neither to i32
  ret i32 %r
}

; Both words of an element share the tests.
; CHECK-LABEL: {{^}}element:
; CHECK-COUNT-7: v_cmp
; CHECK-NOT: v_cmp
; CHECK: s_setpc
define i64 @element(<8 x i64> %v, i32 %i) {
  %r = extractelement <8 x i64> %v, i32 %i
  ret i64 %r
}

; CHECK-LABEL: {{^}}extended:
; CHECK: s_bfe_i64
define amdgpu_kernel void @extended(ptr addrspace(1) %out, i64 %a, i64 %n) {
  %x = shl i64 %a, %n
  %up = shl i64 %x, 56
  %r = ashr i64 %up, 56
  store i64 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}less:
; CHECK: v_cmp_lt_i64
define amdgpu_kernel void @less(ptr addrspace(1) %out, i64 %a, i64 %b) {
  %c = icmp slt i64 %a, %b
  %r = zext i1 %c to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}stack_arguments:
; CHECK: scratch_store_{{dwordx4|b128}}
; CHECK: s_swappc
declare void @callee([35 x i32])
define void @stack_arguments() {
  call void @callee([35 x i32] zeroinitializer)
  ret void
}

; CHECK-LABEL: {{^}}field_of_element:
; CHECK: s_load_{{dword|b32}} {{.*}}0x38
define amdgpu_kernel void @field_of_element(ptr addrspace(1) %out, ptr addrspace(4) %p, i64 %i) {
  %array = getelementptr i8, ptr addrspace(4) %p, i64 16
  %element = getelementptr [16 x i32], ptr addrspace(4) %array, i64 %i, i64 10
  %x = load i32, ptr addrspace(4) %element
  store i32 %x, ptr addrspace(1) %out
  ret void
}
