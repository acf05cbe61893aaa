; What known bits remove. Each mask of 0x7ff must vanish, but for those that a CHECK line names.
; RUN: %{wavesel} -mcpu=gfx1200 < %s | FileCheck %s --implicit-check-not=0x7ff

; CHECK-LABEL: {{^}}readlane:
define i32 @readlane(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.readlane(i32 %a, i32 %s)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}readfirstlane:
define i32 @readfirstlane(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.readfirstlane(i32 %a)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}writelane:
define i32 @writelane(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.writelane(i32 5, i32 %s, i32 %a)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}dpp_with_old:
define i32 @dpp_with_old(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %b = lshr i32 %y, 21
  %v = call i32 @llvm.amdgcn.update.dpp(i32 %a, i32 %b, i32 273, i32 15, i32 15, i1 0)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}dpp_with_zero:
define i32 @dpp_with_zero(i32 %x, i32 %y, i32 inreg %s) {
  %b = lshr i32 %y, 21
  %v = call i32 @llvm.amdgcn.update.dpp(i32 %x, i32 %b, i32 273, i32 15, i32 15, i1 1)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}dpp8:
define i32 @dpp8(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.mov.dpp8(i32 %a, i32 1)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}permlane:
define i32 @permlane(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %b = lshr i32 %y, 21
  %v = call i32 @llvm.amdgcn.permlane16(i32 %a, i32 %b, i32 %s, i32 %s, i1 0, i1 0)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}permlane_var:
define i32 @permlane_var(i32 %x, i32 %y, i32 inreg %s) {
  %b = lshr i32 %y, 21
  %v = call i32 @llvm.amdgcn.permlanex16.var(i32 %x, i32 %b, i32 %y, i1 0, i1 1)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}swizzle:
define i32 @swizzle(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.ds.swizzle(i32 %a, i32 1055)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}permute:
define i32 @permute(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.ds.permute(i32 %y, i32 %a)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}bpermute:
define i32 @bpermute(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.ds.bpermute(i32 %y, i32 %a)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}reduce_max:
define i32 @reduce_max(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.wave.reduce.umax(i32 %a, i32 1)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}reduce_xor:
define i32 @reduce_xor(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.wave.reduce.xor(i32 %a, i32 1)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}reduce_add:
define i32 @reduce_add(i32 %x, i32 %y, i32 inreg %s) {
  %t = lshr i32 %x, 27
  %v = call i32 @llvm.amdgcn.wave.reduce.add(i32 %t, i32 1)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}set_inactive:
define i32 @set_inactive(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %t = call i32 @llvm.amdgcn.set.inactive(i32 %a, i32 0)
  %v = call i32 @llvm.amdgcn.strict.wwm(i32 %t)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}clamp:
define i32 @clamp(i32 %x, i32 %y, i32 inreg %s) {
  %t = call i32 @llvm.smin(i32 %x, i32 2000)
  %v = call i32 @llvm.smax(i32 %t, i32 0)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}field:
define i32 @field(i32 %x, i32 %y, i32 inreg %s) {
  %t = and i32 %y, 7
  %v = call i32 @llvm.amdgcn.ubfe(i32 %x, i32 %s, i32 %t)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}perm:
define i32 @perm(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.perm(i32 %a, i32 %y, i32 202114304)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}funnel:
define i32 @funnel(i32 %x, i32 %y, i32 inreg %s) {
  %t = lshr i32 %x, 22
  %v = call i32 @llvm.fshr(i32 %t, i32 %y, i32 31)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}absolute:
define i32 @absolute(i32 %x, i32 %y, i32 inreg %s) {
  %t = ashr i32 %x, 21
  %v = call i32 @llvm.abs(i32 %t, i1 0)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}product:
define i32 @product(i32 %x, i32 %y, i32 inreg %s) {
  %t = lshr i32 %x, 27
  %v = call i32 @llvm.amdgcn.mul.u24(i32 %t, i32 %t)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}high_product:
define i32 @high_product(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.mulhi.u24(i32 %a, i32 %y)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}byte_load:
define i32 @byte_load(i32 %x, i32 %y, i32 inreg %s) {
  %t = call i8 @llvm.amdgcn.raw.buffer.load(<4 x i32> zeroinitializer, i32 %x, i32 0, i32 0)
  %v = zext i8 %t to i32
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}range:
define i32 @range(i32 %x, i32 %y, i32 inreg %s) {
  %p = inttoptr i32 %x to ptr addrspace(3)
  %t = load i32, ptr addrspace(3) %p, !range !{i32 0, i32 2000}, !noundef !{}
  %v = call i32 @llvm.amdgcn.readfirstlane(i32 %t)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}dpp_keeps_old:
; CHECK: 0x7ff
define i32 @dpp_keeps_old(i32 %x, i32 %y, i32 inreg %s) {
  %b = lshr i32 %y, 21
  %v = call i32 @llvm.amdgcn.update.dpp(i32 %x, i32 %b, i32 273, i32 5, i32 15, i1 1)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}fetch_inactive:
; CHECK: 0x7ff
define i32 @fetch_inactive(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %b = lshr i32 %y, 21
  %v = call i32 @llvm.amdgcn.permlane16(i32 %a, i32 %b, i32 %s, i32 %s, i1 1, i1 0)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}other_half:
; CHECK: 0x7ff
define i32 @other_half(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %v = call i32 @llvm.amdgcn.permlane64(i32 %a)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}whole_wave:
; CHECK: 0x7ff
define i32 @whole_wave(i32 %x, i32 %y, i32 inreg %s) {
  %a = lshr i32 %x, 21
  %t = call i32 @llvm.amdgcn.readlane(i32 %a, i32 %s)
  %v = call i32 @llvm.amdgcn.strict.wwm(i32 %t)
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}phi:
define i32 @phi(i32 %x, i1 inreg %c) {
entry:
  %a = lshr i32 %x, 21
  br i1 %c, label %read, label %join
read:
  %b = call i32 @llvm.amdgcn.readfirstlane(i32 %a)
  br label %join
join:
  %v = phi i32 [%a, %entry], [%b, %read]
  %r = and i32 %v, 2047
  ret i32 %r
}

; CHECK-LABEL: {{^}}lane_number:
; CHECK-NOT: v_and
; CHECK: s_setpc
define i32 @lane_number(i32 %low, i32 %high) {
  %t = call i32 @llvm.amdgcn.mbcnt.lo(i32 %low, i32 0)
  %v = call i32 @llvm.amdgcn.mbcnt.hi(i32 %high, i32 %t)
  %r = and i32 %v, 31
  ret i32 %r
}

; CHECK-LABEL: {{^}}launch_bound:
; CHECK-NOT: 15
; CHECK: s_endpgm
define amdgpu_kernel void @launch_bound() !reqd_work_group_size !{i32 16, i32 16, i32 1} {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %v = call i32 @llvm.amdgcn.readfirstlane(i32 %y)
  %r = and i32 %v, 15
  store i32 %r, ptr addrspace(3) null
  ret void
}

; CHECK-LABEL: {{^}}extensions:
; CHECK-NOT: {{sext|v_bfe_i32 v[0-9]+, v[0-9]+, 0, 16}}
; CHECK: s_setpc
define i32 @extensions(i32 %x, i32 %y) {
  %t = call i32 @llvm.smax(i32 %x, i32 -128)
  %clamped = call i32 @llvm.smin(i32 %t, i32 127)
  %width = and i32 %y, 7
  %field = call i32 @llvm.amdgcn.sbfe(i32 %x, i32 %y, i32 %width)
  %high = call i32 @llvm.amdgcn.mulhi.i24(i32 %clamped, i32 %y)
  %some = add i32 %clamped, %field
  %all = add i32 %some, %high
  %v = call i32 @llvm.amdgcn.readfirstlane(i32 %all)
  %short = trunc i32 %v to i16
  %r = sext i16 %short to i32
  ret i32 %r
}

; CHECK-LABEL: {{^}}narrow_product:
; CHECK: v_mul_u32_u24
; CHECK-NOT: v_mul
; CHECK: s_setpc
define i64 @narrow_product(i32 %x, i32 %y) {
  %a = lshr i32 %x, 21
  %b = call i32 @llvm.amdgcn.ds.bpermute(i32 %y, i32 %a)
  %p = zext i32 %a to i64
  %q = zext i32 %b to i64
  %r = mul i64 %p, %q
  ret i64 %r
}

; One reciprocal, and no branch to a wider division.
; CHECK-LABEL: {{^}}narrow_division:
; CHECK-NOT: {{s_cbranch|rcp}}
; CHECK: rcp
; CHECK-NOT: {{s_cbranch|rcp}}
; CHECK: s_setpc
define i64 @narrow_division(i32 %x) {
  %a = zext i32 %x to i64
  %b = call i64 @llvm.amdgcn.readfirstlane(i64 %a)
  %r = udiv i64 %a, %b
  ret i64 %r
}

; CHECK-LABEL: {{^}}offset:
; CHECK: global_load_b32 v0, v0, s[0:1] offset:16
define i32 @offset(ptr addrspace(1) inreg %base, i32 %x, i32 %y) {
  %a = lshr i32 %x, 21
  %b = call i32 @llvm.amdgcn.ds.bpermute(i32 %y, i32 %a)
  %index = zext i32 %b to i64
  %p = getelementptr i32, ptr addrspace(1) %base, i64 %index
  %q = getelementptr i32, ptr addrspace(1) %p, i64 4
  %r = load i32, ptr addrspace(1) %q
  ret i32 %r
}
