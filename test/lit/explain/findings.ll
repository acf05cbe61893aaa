; The order of findings, loops that are shared, and operations that LLVM rewrites.
; RUN: %{explain} -mcpu=gfx1100 %s | FileCheck %s
; RUN: %{explain} -mcpu=gfx1100 %s --function=order --json > %t
; RUN: %{python} -m json.tool --compact %t | FileCheck %s --check-prefix=JSON

; JSON:      {"version":1,
; JSON-SAME: "name":"order","sgprs":{{[0-9]+}},"vgprs":{{[0-9]+}},
; JSON-SAME: "findings":[{"kind":"waterfall","at":9,"also":[10],"loop_depth":1,
; JSON-SAME: "root":"calling-convention","cause":1,"fix":"inreg"
; JSON-SAME: "name":"%inner","variable":null,{{.*}}"bank":"vgpr","divergent":true,"reason":"calling-convention","cause":null

; CHECK-LABEL: order on {{.*}}, 3 findings
; CHECK: warning: %a (raw.buffer.load) {{.*}} (1 more in the same loop) [waterfall, loop depth 1]
; CHECK: warning: %first (raw.buffer.load) {{.*}} [waterfall]
; CHECK: remark: %scale is uniform, but float fmul is vector-only on gfx1100 (1 more in VGPRs because of it) [uniform-in-vgpr]
define float @order(<4 x i32> %outer, <4 x i32> %inner, float inreg %x, i32 inreg %count) {
entry:
  %scale = fmul float %x, %x
  %square = fadd float %scale, %x
  %first = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %outer, i32 0, i32 0, i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %inner, i32 %i, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %a, <4 x i32> %inner, i32 0, i32 0, i32 0)
  %next = add i32 %i, 4
  %done = icmp eq i32 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  %result = fmul float %first, %square
  ret float %result
}

; CHECK-LABEL: fat_pointer on
; CHECK: findings.ll:[[@LINE+5]]: warning: this store runs in a waterfall loop because its descriptor
; CHECK: note: %buffer is an argument
define void @fat_pointer(ptr addrspace(8) %buffer, i32 %at) {
  %base = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %p = getelementptr i32, ptr addrspace(7) %base, i32 %at
  store i32 1, ptr addrspace(7) %p
  ret void
}

; CHECK-LABEL: sampler on
; CHECK: because its sampler differs between lanes
; CHECK: note: %filter joins the two sides of the branch on %sharp in block entry
define <4 x float> @sampler(<8 x i32> inreg %image, <4 x i32> inreg %a, <4 x i32> inreg %b, i1 %sharp, float %s) {
entry:
  br i1 %sharp, label %other, label %join
other:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br label %join
join:
  %filter = phi <4 x i32> [ %a, %entry ], [ %b, %other ]
  %v = call <4 x float> @llvm.amdgcn.image.sample.lz.1d(i32 15, float %s, <8 x i32> %image, <4 x i32> %filter, i1 false, i32 0, i32 0)
  ret <4 x float> %v
}

; CHECK-LABEL: after_loop on
; CHECK: because its scalar offset differs between lanes: it takes %at, which is uniform inside its loop, {{.*}} the branch on %found in block loop
define i32 @after_loop(<4 x i32> inreg %buffer, i32 %key) {
entry:
  br label %loop
loop:
  %at = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = mul i32 %at, 3
  %found = icmp ugt i32 %at, %key
  br i1 %found, label %exit, label %loop
exit:
  %v = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 0, i32 %at, i32 0)
  ret i32 %v
}

; CHECK-LABEL: promises on
; CHECK: remark: %v (load) has a divergent address that is marked !amdgpu.uniform
; CHECK: remark: %w (readlane) needs a uniform operand but gets a divergent one
define i32 @promises(ptr addrspace(4) inreg %table, i32 %slot) {
  %p = getelementptr i32, ptr addrspace(4) %table, i32 %slot, !amdgpu.uniform !{}
  %v = load i32, ptr addrspace(4) %p
  %sum = add i32 %v, %slot
  %w = call i32 @llvm.amdgcn.readlane(i32 %sum, i32 %slot)
  ret i32 %w
}

; The kernel does write this memory, so no promise would be true.
; CHECK-LABEL: written on
; CHECK: [vector-load]
; CHECK-NOT: fix:
define amdgpu_kernel void @written(ptr addrspace(1) %data, i32 %at) {
  %p = getelementptr i32, ptr addrspace(1) %data, i32 %at
  store i32 0, ptr addrspace(1) %p
  %v = load i32, ptr addrspace(1) %data
  store volatile i32 %v, ptr addrspace(1) %p
  ret void
}
