; The address of a far spill of all lanes is not computed where EXEC is saved.
; Replay: wavesel-fuzz --gpu=gfx906 -O0 FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@lds = internal addrspace(3) global [3456 x i8] poison, align 16
@lds.3 = internal addrspace(3) global [3456 x i8] poison, align 16

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, i256 %1) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %2 = mul i32 %group, 72, !guard !1
  %item = add i32 %2, %local, !guard !1
  %3 = mul i32 %item, 2048, !guard !1
  %4 = zext i32 %3 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  %private = alloca [12 x i32], align 16, addrspace(5)
  %5 = shl i32 %item, 4, !guard !1
  %6 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %5
  %7 = load <12 x i32>, ptr addrspace(1) %6, align 16
  store <12 x i32> %7, ptr addrspace(5) %private, align 16, !guard !1
  %private3 = alloca [12 x i32], align 16, addrspace(5)
  %8 = shl i32 %item, 4, !guard !1
  %9 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %8
  %10 = load <12 x i32>, ptr addrspace(1) %9, align 16
  store <12 x i32> %10, ptr addrspace(5) %private3, align 16, !guard !1
  %private4 = alloca [12 x i32], align 16, addrspace(5)
  %11 = shl i32 %item, 4, !guard !1
  %12 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %11
  %13 = load <12 x i32>, ptr addrspace(1) %12, align 16
  store <12 x i32> %13, ptr addrspace(5) %private4, align 16, !guard !1
  %14 = mul i32 %local, 48, !guard !1
  %15 = getelementptr inbounds i8, ptr addrspace(3) @lds, i32 %14
  %16 = shl i32 %item, 4, !guard !1
  %17 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %16
  %18 = load <12 x i32>, ptr addrspace(1) %17, align 16
  store <12 x i32> %18, ptr addrspace(3) %15, align 16, !guard !1
  br label %body

body:                                             ; preds = %entry
  %19 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 540
  %20 = load i8, ptr addrspace(1) %19, align 4
  %21 = trunc i8 %20 to i5
  %22 = and i32 %local, 7, !guard !1
  %23 = zext i32 %22 to i64, !guard !1
  %24 = getelementptr [4 x i8], ptr addrspace(5) %private, i64 %23
  %25 = getelementptr i8, ptr addrspace(5) %24, i32 12
  %26 = load i32, ptr addrspace(5) %25, align 4
  %27 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 512
  store i32 %26, ptr addrspace(1) %27, align 16
  %28 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 4336
  %29 = load i256, ptr addrspace(4) %28, align 16
  %30 = sext i32 %0 to i256
  %31 = call i5 @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, ptr addrspace(1) %slice, i32 65536, i32 -80492296, i32 7, i32 1166230356, i32 -17, i32 2052796899, i32 -711576464, i32 -8388608, i32 1048576, i32 -67108864, i32 -1605113612, i32 63, i32 -2, i32 -15, i32 -1, i32 -1, i32 -1202727839, i32 31, i32 1473310813, i32 6, i32 0, i32 2147483647, i32 8388608, i32 -1794614859, i32 -591256410, i32 1048575, i32 -566392600, i32 127, i32 1273623597, i32 16711935, i256 %29, i256 %30)
  %32 = xor i5 %31, %31
  %33 = add i5 %32, %32
  %34 = icmp sle i32 %group, 0
  %35 = select i1 %34, ptr addrspace(5) %private3, ptr addrspace(5) %private4
  %36 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 880
  %37 = load i32, ptr addrspace(4) %36, align 4
  %38 = and i32 %37, 31, !guard !1
  %39 = sub i32 %38, -4112, !guard !1
  %40 = freeze i32 %39, !guard !1
  %41 = getelementptr [1 x i8], ptr addrspace(5) %35, i32 %40
  %42 = getelementptr i8, ptr addrspace(5) %41, i32 -4109
  %43 = load i8, ptr addrspace(5) %42, align 1
  %44 = add i8 %43, 10
  store i8 %44, ptr addrspace(5) %42, align 1
  %45 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 608
  store i8 %43, ptr addrspace(1) %45, align 16
  %46 = getelementptr i8, ptr addrspace(3) %15, i32 16
  %47 = load i256, ptr addrspace(3) %46, align 2
  %48 = call i1 @callee.1(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants)
  %49 = and i256 %47, 255, !guard !1
  %50 = shl i256 %47, %49
  %51 = and i256 %50, 255, !guard !1
  %52 = ashr i256 %50, %51
  %53 = call i256 @llvm.ctpop.i256(i256 %50)
  %54 = call i256 @llvm.uadd.sat.i256(i256 %50, i256 %50)
  %55 = call { i256, i1 } @llvm.umul.with.overflow.i256(i256 %50, i256 %50)
  %56 = extractvalue { i256, i1 } %55, 0
  %57 = extractvalue { i256, i1 } %55, 1
  %58 = icmp sle i256 %56, 13
  %59 = sext i5 %21 to i8
  %60 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 992
  store i8 %59, ptr addrspace(1) %60, align 16
  %61 = sext i5 %33 to i8
  %62 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1008
  store i8 %61, ptr addrspace(1) %62, align 16
  %63 = zext i1 %48 to i8
  %64 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1024
  store i8 %63, ptr addrspace(1) %64, align 16
  %65 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1040
  store i256 %52, ptr addrspace(1) %65, align 16
  %66 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1072
  store i256 %53, ptr addrspace(1) %66, align 16
  %67 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1104
  store i256 %54, ptr addrspace(1) %67, align 16
  %68 = zext i1 %57 to i8
  %69 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1136
  store i8 %68, ptr addrspace(1) %69, align 16
  %70 = sext i1 %58 to i8
  %71 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1152
  store i8 %70, ptr addrspace(1) %71, align 16
  br label %return

return:                                           ; preds = %body
  %72 = load <4 x i32>, ptr addrspace(5) %private, align 4
  %73 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1168
  store <4 x i32> %72, ptr addrspace(1) %73, align 16
  %74 = load <4 x i32>, ptr addrspace(5) %private3, align 4
  %75 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1184
  store <4 x i32> %74, ptr addrspace(1) %75, align 16
  %76 = load <4 x i32>, ptr addrspace(5) %private4, align 4
  %77 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1200
  store <4 x i32> %76, ptr addrspace(1) %77, align 16
  %78 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1216
  store i256 %1, ptr addrspace(1) %78, align 16
  %79 = sext i1 false to i8
  %80 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1248
  store i8 %79, ptr addrspace(1) %80, align 16
  %81 = sext i5 %21 to i8
  %82 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1264
  store i8 %81, ptr addrspace(1) %82, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #1

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

define internal i5 @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, ptr addrspace(1) %0, i32 %1, i32 %2, i32 %3, i32 %4, i32 %5, i32 %6, i32 %7, i32 %8, i32 %9, i32 %10, i32 %11, i32 %12, i32 %13, i32 %14, i32 %15, i32 %16, i32 %17, i32 %18, i32 %19, i32 %20, i32 %21, i32 %22, i32 %23, i32 %24, i32 %25, i32 %26, i32 %27, i32 %28, i32 %29, i32 %30, i256 %31, i256 %32) #2 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %33 = mul i32 %group, 72, !guard !1
  %item = add i32 %33, %local, !guard !1
  %private = alloca [12 x i32], align 16, addrspace(5)
  %34 = shl i32 %item, 4, !guard !1
  %35 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %34
  %36 = load <12 x i32>, ptr addrspace(1) %35, align 16
  store <12 x i32> %36, ptr addrspace(5) %private, align 16, !guard !1
  br label %body

body:                                             ; preds = %entry
  %37 = trunc i32 %30 to i5
  %38 = sext i32 %26 to i256
  %39 = icmp ult i32 %group, 0
  %40 = select i1 %39, ptr addrspace(5) %private, ptr addrspace(5) %private
  %41 = trunc i256 %31 to i64
  %42 = and i64 %41, 3, !guard !1
  %43 = getelementptr [8 x i8], ptr addrspace(5) %40, i64 %42
  %44 = getelementptr i8, ptr addrspace(5) %43, i32 8
  %45 = load i64, ptr addrspace(5) %44, align 8
  %46 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 528
  store i64 %45, ptr addrspace(1) %46, align 16
  br label %return

return:                                           ; preds = %body
  %47 = load <4 x i32>, ptr addrspace(5) %private, align 4
  %48 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 544
  store <4 x i32> %47, ptr addrspace(1) %48, align 16
  %49 = sext i5 %37 to i8
  %50 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 560
  store i8 %49, ptr addrspace(1) %50, align 16
  %51 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 576
  store i256 %38, ptr addrspace(1) %51, align 16
  ret i5 %37
}

define internal i1 @callee.1(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants) #2 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %0 = mul i32 %group, 72, !guard !1
  %item = add i32 %0, %local, !guard !1
  %1 = mul i32 %item, 2048, !guard !1
  %2 = zext i32 %1 to i64, !guard !1
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %2
  br label %body

body:                                             ; preds = %entry
  %3 = shl i32 %item, 2, !guard !1
  %4 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %3
  %5 = getelementptr inbounds i8, ptr addrspace(1) %4, i64 944
  %6 = load i8, ptr addrspace(1) %5, align 4
  %7 = trunc i8 %6 to i5
  %8 = shl i32 %item, 2, !guard !1
  %9 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %8
  %10 = getelementptr inbounds i8, ptr addrspace(4) %9, i64 1936
  %11 = load i8, ptr addrspace(4) %10, align 4
  %12 = trunc i8 %11 to i5
  %13 = icmp eq i5 %12, 0, !guard !1
  %14 = select i1 %13, i5 1, i5 %12, !guard !1
  %15 = udiv i5 %12, %14
  %16 = mul i5 %15, -1
  %17 = call i5 @llvm.umin.i5(i5 %16, i5 -16)
  %18 = call i5 @llvm.ssub.sat.i5(i5 -2, i5 -2)
  call void @callee.2(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, ptr addrspace(1) %slice, i5 %18, i5 %18, i5 %18)
  %19 = shl i32 %item, 4, !guard !1
  %20 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %19
  %21 = getelementptr inbounds i8, ptr addrspace(4) %20, i64 5072
  %22 = load <3 x i32>, ptr addrspace(4) %21, align 16
  %23 = and <3 x i32> %22, splat (i32 1), !guard !1
  %24 = getelementptr [16 x i8], ptr addrspace(1) %slice, <3 x i32> %23
  %25 = zext i5 %17 to i32
  %26 = and i32 %25, 1, !guard !1
  %27 = extractelement <3 x ptr addrspace(1)> %24, i32 %26
  %28 = load <2 x i32>, ptr addrspace(1) %27, align 16
  %29 = extractelement <2 x i32> %28, i64 0
  %30 = extractelement <2 x i32> %28, i64 1
  %31 = sext i32 %30 to i256
  %32 = sext i32 %29 to i256
  %33 = add i256 %31, %32
  %34 = add i256 %32, %31
  %35 = xor i256 %31, %32
  %36 = call i256 @llvm.cttz.i256(i256 %31, i1 false)
  %37 = call { i256, i1 } @llvm.usub.with.overflow.i256(i256 %31, i256 %32)
  %38 = extractvalue { i256, i1 } %37, 0
  %39 = extractvalue { i256, i1 } %37, 1
  %40 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 768
  store i256 %33, ptr addrspace(1) %40, align 16
  %41 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 800
  store i256 %34, ptr addrspace(1) %41, align 16
  %42 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 832
  store i256 %35, ptr addrspace(1) %42, align 16
  %43 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 864
  store i256 %36, ptr addrspace(1) %43, align 16
  %44 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 896
  store i256 %38, ptr addrspace(1) %44, align 16
  %45 = sext i1 %39 to i8
  %46 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 928
  store i8 %45, ptr addrspace(1) %46, align 16
  br label %return

return:                                           ; preds = %body
  %47 = sext i1 false to i8
  %48 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 944
  store i8 %47, ptr addrspace(1) %48, align 16
  %49 = sext i5 -1 to i8
  %50 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 960
  store i8 %49, ptr addrspace(1) %50, align 16
  %51 = zext i5 %7 to i8
  %52 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 976
  store i8 %51, ptr addrspace(1) %52, align 16
  ret i1 true
}

declare i5 @llvm.umin.i5(i5, i5) #3

declare i5 @llvm.ssub.sat.i5(i5, i5) #3

define internal void @callee.2(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, ptr addrspace(1) %0, i5 %1, i5 %2, i5 %3) #2 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !1
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !1
  %4 = mul i32 %group, 72, !guard !1
  %item = add i32 %4, %local, !guard !1
  %5 = mul i32 %local, 48, !guard !1
  %6 = getelementptr inbounds i8, ptr addrspace(3) @lds.3, i32 %5
  %7 = shl i32 %item, 4, !guard !1
  %8 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %7
  %9 = load <12 x i32>, ptr addrspace(1) %8, align 16
  store <12 x i32> %9, ptr addrspace(3) %6, align 16, !guard !1
  %private = alloca [1036 x i32], align 4096, addrspace(5)
  %10 = shl i32 %item, 4, !guard !1
  %11 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %10
  %12 = load <12 x i32>, ptr addrspace(1) %11, align 16
  store <12 x i32> %12, ptr addrspace(5) %private, align 16, !guard !1
  %13 = add i32 %group, 1, !guard !1
  %private1 = alloca [12 x i32], i32 %13, align 16, addrspace(5)
  %14 = shl i32 %item, 4, !guard !1
  %15 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %14
  %16 = load <12 x i32>, ptr addrspace(1) %15, align 16
  store <12 x i32> %16, ptr addrspace(5) %private1, align 16, !guard !1
  br label %body

body:                                             ; preds = %entry
  %17 = sext i5 %3 to i256
  %18 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 1660
  %19 = load float, ptr addrspace(1) %18, align 4
  %20 = fcmp ugt float %19, 0x4330000000000000
  %21 = select i1 %20, float %19, float %19
  %22 = call float @llvm.fma.f32(float %21, float -2.500000e+00, float -2.500000e+00)
  %23 = call float @llvm.fma.f32(float %22, float 0xC3E0000000000000, float 0xC3E0000000000000)
  %24 = call i5 @llvm.fshl.i5(i5 0, i5 0, i5 -16)
  %25 = call i5 @llvm.usub.sat.i5(i5 %2, i5 %2)
  %26 = trunc i5 %25 to i3
  %27 = sext i3 %26 to i5
  %28 = mul i5 %27, 0
  %29 = add i5 %28, 1
  %30 = getelementptr i8, ptr addrspace(3) %6, i32 16
  %31 = load i256, ptr addrspace(3) %30, align 16
  %32 = trunc i256 %31 to i32
  %33 = and i32 %32, 1, !guard !1
  %34 = sub i32 %33, -8192, !guard !1
  %35 = freeze i32 %34, !guard !1
  %36 = getelementptr [8 x i8], ptr addrspace(5) %private, i32 %35
  %37 = getelementptr i8, ptr addrspace(5) %36, i32 -65512
  %38 = load i64, ptr addrspace(5) %37, align 8
  %39 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 624
  store i64 %38, ptr addrspace(1) %39, align 16
  %40 = sext i5 %1 to i64
  %41 = and i64 %40, 3, !guard !1
  %42 = getelementptr inbounds [8 x i8], ptr addrspace(5) %private, i64 %41
  %43 = getelementptr inbounds i8, ptr addrspace(5) %42, i32 8
  %44 = load i64, ptr addrspace(5) %43, align 8
  %45 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 640
  store i64 %44, ptr addrspace(1) %45, align 16
  %46 = fcmp uno float %23, %23, !guard !1
  %47 = select i1 %46, float 0x7FF8000000000000, float %23, !guard !1
  %48 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 656
  store float %47, ptr addrspace(1) %48, align 16
  %49 = zext i5 %24 to i8
  %50 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 672
  store i8 %49, ptr addrspace(1) %50, align 16
  %51 = sext i5 %29 to i8
  %52 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 688
  store i8 %51, ptr addrspace(1) %52, align 16
  br label %return

return:                                           ; preds = %body
  %53 = load <4 x i32>, ptr addrspace(5) %private, align 4
  %54 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 704
  store <4 x i32> %53, ptr addrspace(1) %54, align 16
  %55 = load <4 x i32>, ptr addrspace(5) %private1, align 4
  %56 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 720
  store <4 x i32> %55, ptr addrspace(1) %56, align 16
  %57 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 736
  store i256 %17, ptr addrspace(1) %57, align 16
  ret void
}

declare float @llvm.fma.f32(float, float, float) #3

declare i5 @llvm.fshl.i5(i5, i5, i5) #3

declare i5 @llvm.usub.sat.i5(i5, i5) #3

declare i256 @llvm.cttz.i256(i256, i1 immarg) #1

declare { i256, i1 } @llvm.usub.with.overflow.i256(i256, i256) #3

declare i256 @llvm.ctpop.i256(i256) #3

declare i256 @llvm.uadd.sat.i256(i256, i256) #3

declare { i256, i1 } @llvm.umul.with.overflow.i256(i256, i256) #3

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" "amdgpu-waves-per-eu"="1,2" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { noinline nounwind }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"data-seed", i32 1949953154}
!1 = !{}
