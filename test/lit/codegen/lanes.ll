; Lane operations move whole words and nothing else, and stay under the EXEC that they were given.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s

; CHECK-LABEL: {{^}}three_halves:
; CHECK-NOT: {{ v_}}
; CHECK-COUNT-2: v_mov_b32_dpp
; CHECK-NOT: {{ v_}}
define void @three_halves(<3 x i16> %old, <3 x i16> %x, ptr addrspace(3) %p) {
  %r = call <3 x i16> @llvm.amdgcn.update.dpp(<3 x i16> %old, <3 x i16> %x, i32 273, i32 15, i32 15, i1 false)
  store <3 x i16> %r, ptr addrspace(3) %p
  ret void
}

; CHECK-LABEL: {{^}}four_bytes:
; CHECK-NOT: {{ v_}}
; CHECK: v_readlane_b32
; CHECK-NOT: {{s_(and|or|lsh|pack)}}
define void @four_bytes(ptr addrspace(3) %p) {
  %x = load <4 x i8>, ptr addrspace(3) %p
  %r = call <4 x i8> @llvm.amdgcn.readlane(<4 x i8> %x, i32 3)
  store <4 x i8> %r, ptr addrspace(3) %p
  ret void
}

; CHECK-LABEL: {{^}}one_bit:
; CHECK-NOT: {{v_cmp|v_cndmask|s_cmp}}
; CHECK: s_setpc
define void @one_bit(ptr addrspace(3) %p) {
  %x = load i1, ptr addrspace(3) %p
  %r = call i1 @llvm.amdgcn.readlane(i1 %x, i32 3)
  store i1 %r, ptr addrspace(3) %p
  ret void
}

; CHECK-LABEL: {{^}}constant_bus:
; CHECK: s_mov_b32 m0, s1
; CHECK: v_writelane_b32 v0, s0, m0
define i32 @constant_bus(i32 inreg %x, i32 inreg %lane, i32 %old) {
  %r = call i32 @llvm.amdgcn.writelane(i32 %x, i32 %lane, i32 %old)
  ret i32 %r
}

; CHECK-LABEL: {{^}}scalar_source:
; CHECK-NOT: v_read
define i64 @scalar_source(i64 inreg %x) {
  %r = call i64 @llvm.amdgcn.readfirstlane(i64 %x)
  ret i64 %r
}

; CHECK-LABEL: {{^}}uniform_in_vgpr:
; CHECK-NOT: v_read
define float @uniform_in_vgpr(float inreg %u, float %v) {
  %x = fmul float %u, %u
  %first = call float @llvm.amdgcn.readfirstlane(float %x)
  %r = fadd float %first, %v
  ret float %r
}

; CHECK-LABEL: {{^}}scalar_user:
; CHECK: v_readfirstlane_b32
; CHECK: s_mul_i32
define i32 @scalar_user(float inreg %u, i32 inreg %k) {
  %x = fptosi float %u to i32
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %r = mul i32 %first, %k
  ret i32 %r
}

; Lanes leave the loop with different values, although all agreed on each trip.
; CHECK-LABEL: {{^}}uniform_only_inside:
; CHECK: s_cbranch_execnz
; CHECK: v_readfirstlane_b32
define float @uniform_only_inside(float %v) {
entry:
  br label %loop
loop:
  %x = phi float [ 0.0, %entry ], [ %next, %loop ]
  %next = fadd float %x, 1.0
  %more = fcmp olt float %next, %v
  br i1 %more, label %loop, label %exit
exit:
  %first = call float @llvm.amdgcn.readfirstlane(float %next)
  %r = fadd float %first, %v
  ret float %r
}

; The two reads and the two ballots look alike, but see different lanes.
; CHECK-LABEL: {{^}}not_merged:
; CHECK: v_readfirstlane_b32
; CHECK: s_and_saveexec_b64
; CHECK-DAG: v_readfirstlane_b32
; CHECK-DAG: s_and_b64 {{.*}}, exec
; CHECK: s_or_b64 exec
define void @not_merged(i32 %x, i1 %enters) {
entry:
  %vote = icmp ult i32 %x, 7
  %outer = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %all = call i64 @llvm.amdgcn.ballot(i1 %vote)
  br i1 %enters, label %some, label %exit
some:
  %inner = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %few = call i64 @llvm.amdgcn.ballot(i1 %vote)
  call void asm sideeffect "", "s,s,s,s"(i32 %outer, i32 %inner, i64 %all, i64 %few)
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: {{^}}not_hoisted:
; CHECK: Loop Header
; CHECK: v_readfirstlane_b32
; CHECK: s_cbranch_execnz
define i32 @not_hoisted(i32 %x, i32 %limit) {
entry:
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %next, %loop ]
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %next = add i32 %sum, %first
  %more = icmp ult i32 %next, %limit
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %next
}

; CHECK-LABEL: {{^}}uniform_sum:
; CHECK: s_bcnt1_i32_b64
; CHECK-NOT: s_cbranch
define i32 @uniform_sum(i32 inreg %x) {
  %r = call i32 @llvm.amdgcn.wave.reduce.add(i32 %x, i32 0)
  ret i32 %r
}
