; Divisions of narrow values in wider types are exact, on each side of every width at which the
; method changes. The first work-item divides the smallest value by -1.
; Replay: wavesel-fuzz --gpu=gfx942 -O2 FILE

define internal void @keep(ptr addrspace(1) %slice, i32 %row, i64 %quotient, i64 %rest) alwaysinline {
  %at = getelementptr <2 x i64>, ptr addrspace(1) %slice, i32 %row
  %half = insertelement <2 x i64> poison, i64 %quotient, i32 0
  %both = insertelement <2 x i64> %half, i64 %rest, i32 1
  store <2 x i64> %both, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %local = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 72
  %item = add i32 %first, %local
  %slice = getelementptr [2048 x i8], ptr addrspace(1) %out, i32 %item, i32 512
  %x.p = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %item
  %y.p = getelementptr i32, ptr addrspace(1) %x.p, i32 1
  %x.any = load i32, ptr addrspace(1) %x.p
  %y.any = load i32, ptr addrspace(1) %y.p
  %is.edge = icmp eq i32 %item, 0
  %x = select i1 %is.edge, i32 -2147483648, i32 %x.any
  %y = select i1 %is.edge, i32 -1, i32 %y.any

  ; 21 bits by 8, in 32
  %x0.top = lshr i32 %x, 11
  %y0.top = lshr i32 %y, 24
  %y0.odd = or i32 %y0.top, 1
  %q0 = udiv i32 %x0.top, %y0.odd
  %q0.wide = zext i32 %q0 to i64
  %r0 = urem i32 %x0.top, %y0.odd
  %r0.wide = zext i32 %r0 to i64
  call void @keep(ptr addrspace(1) %slice, i32 0, i64 %q0.wide, i64 %r0.wide)

  ; 22 bits by 22, in 32
  %x1.top = lshr i32 %x, 10
  %y1.top = lshr i32 %y, 10
  %y1.odd = or i32 %y1.top, 1
  %q1 = udiv i32 %x1.top, %y1.odd
  %q1.wide = zext i32 %q1 to i64
  %r1 = urem i32 %x1.top, %y1.odd
  %r1.wide = zext i32 %r1 to i64
  call void @keep(ptr addrspace(1) %slice, i32 1, i64 %q1.wide, i64 %r1.wide)

  ; 24 bits by 3, in 32
  %x2.top = lshr i32 %x, 8
  %y2.top = lshr i32 %y, 29
  %y2.odd = or i32 %y2.top, 1
  %q2 = udiv i32 %x2.top, %y2.odd
  %q2.wide = zext i32 %q2 to i64
  %r2 = urem i32 %x2.top, %y2.odd
  %r2.wide = zext i32 %r2 to i64
  call void @keep(ptr addrspace(1) %slice, i32 2, i64 %q2.wide, i64 %r2.wide)

  ; 24 bits by 24, in 32
  %x3.top = lshr i32 %x, 8
  %y3.top = lshr i32 %y, 8
  %y3.odd = or i32 %y3.top, 1
  %q3 = udiv i32 %x3.top, %y3.odd
  %q3.wide = zext i32 %q3 to i64
  %r3 = urem i32 %x3.top, %y3.odd
  %r3.wide = zext i32 %r3 to i64
  call void @keep(ptr addrspace(1) %slice, i32 3, i64 %q3.wide, i64 %r3.wide)

  ; 8 bits by 8, in 16
  %x4.top = ashr i32 %x, 24
  %x4 = trunc i32 %x4.top to i16
  %y4.top = ashr i32 %y, 24
  %y4.odd = or i32 %y4.top, 1
  %y4 = trunc i32 %y4.odd to i16
  %q4 = sdiv i16 %x4, %y4
  %q4.wide = sext i16 %q4 to i64
  %r4 = srem i16 %x4, %y4
  %r4.wide = sext i16 %r4 to i64
  call void @keep(ptr addrspace(1) %slice, i32 4, i64 %q4.wide, i64 %r4.wide)

  ; 21 bits by 21, in 32
  %x5.top = ashr i32 %x, 11
  %y5.top = ashr i32 %y, 11
  %y5.odd = or i32 %y5.top, 1
  %q5 = sdiv i32 %x5.top, %y5.odd
  %q5.wide = sext i32 %q5 to i64
  %r5 = srem i32 %x5.top, %y5.odd
  %r5.wide = sext i32 %r5 to i64
  call void @keep(ptr addrspace(1) %slice, i32 5, i64 %q5.wide, i64 %r5.wide)

  ; 24 bits by 6, in 32
  %x6.top = ashr i32 %x, 8
  %y6.top = ashr i32 %y, 26
  %y6.odd = or i32 %y6.top, 1
  %q6 = sdiv i32 %x6.top, %y6.odd
  %q6.wide = sext i32 %q6 to i64
  %r6 = srem i32 %x6.top, %y6.odd
  %r6.wide = sext i32 %r6 to i64
  call void @keep(ptr addrspace(1) %slice, i32 6, i64 %q6.wide, i64 %r6.wide)

  ; 24 bits by 24, in 32
  %x7.top = ashr i32 %x, 8
  %y7.top = ashr i32 %y, 8
  %y7.odd = or i32 %y7.top, 1
  %q7 = sdiv i32 %x7.top, %y7.odd
  %q7.wide = sext i32 %q7 to i64
  %r7 = srem i32 %x7.top, %y7.odd
  %r7.wide = sext i32 %r7 to i64
  call void @keep(ptr addrspace(1) %slice, i32 7, i64 %q7.wide, i64 %r7.wide)

  ; 24 bits by 24, in 64
  %x8.top = ashr i32 %x, 8
  %x8 = sext i32 %x8.top to i64
  %y8.top = ashr i32 %y, 8
  %y8.odd = or i32 %y8.top, 1
  %y8 = sext i32 %y8.odd to i64
  %q8 = sdiv i64 %x8, %y8
  %r8 = srem i64 %x8, %y8
  call void @keep(ptr addrspace(1) %slice, i32 8, i64 %q8, i64 %r8)

  ; 31 bits by 32, in 64
  %x9.top = ashr i32 %x, 1
  %x9 = sext i32 %x9.top to i64
  %y9.odd = or i32 %y, 1
  %y9 = sext i32 %y9.odd to i64
  %q9 = sdiv i64 %x9, %y9
  %r9 = srem i64 %x9, %y9
  call void @keep(ptr addrspace(1) %slice, i32 9, i64 %q9, i64 %r9)

  ; 32 bits by 32, in 48
  %x10 = sext i32 %x to i48
  %y10.odd = or i32 %y, 1
  %y10 = sext i32 %y10.odd to i48
  %q10 = sdiv i48 %x10, %y10
  %q10.wide = sext i48 %q10 to i64
  %r10 = srem i48 %x10, %y10
  %r10.wide = sext i48 %r10 to i64
  call void @keep(ptr addrspace(1) %slice, i32 10, i64 %q10.wide, i64 %r10.wide)

  ; 32 bits by 32, in 64
  %x11 = zext i32 %x to i64
  %y11.odd = or i32 %y, 1
  %y11 = zext i32 %y11.odd to i64
  %q11 = udiv i64 %x11, %y11
  %r11 = urem i64 %x11, %y11
  call void @keep(ptr addrspace(1) %slice, i32 11, i64 %q11, i64 %r11)
  ret void
}
