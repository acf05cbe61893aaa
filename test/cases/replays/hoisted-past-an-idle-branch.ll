; A phi keeps its free input from a block whose branch has the same target twice.
; Replay: wavesel-fuzz --gpu=gfx1100 -O2 -wavesel-pipeline=lean FILE
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@lds = internal addrspace(3) global [4608 x i8] poison, align 16

define amdgpu_kernel void @fuzz(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, <2 x i128> %1, <2 x i128> %2, i64 %3, i64 %4) #0 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !4
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !4
  %5 = mul i32 %group, 72, !guard !4
  %item = add i32 %5, %local, !guard !4
  %6 = mul i32 %item, 2048, !guard !4
  %7 = zext i32 %6 to i64, !guard !4
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %7
  %private = alloca [16 x i32], align 16, addrspace(5)
  %8 = shl i32 %item, 4, !guard !4
  %9 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %8
  %10 = load <16 x i32>, ptr addrspace(1) %9, align 16
  store <16 x i32> %10, ptr addrspace(5) %private, align 16, !guard !4
  %11 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %out, i16 0, i64 296960, i32 822243328)
  %12 = addrspacecast ptr addrspace(8) %11 to ptr addrspace(7)
  %13 = mul i32 %item, 2048, !guard !4
  %14 = getelementptr inbounds i8, ptr addrspace(7) %12, i32 %13
  %private13 = alloca [16 x i32], align 16, addrspace(5)
  %15 = shl i32 %item, 4, !guard !4
  %16 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %15
  %17 = load <16 x i32>, ptr addrspace(1) %16, align 16
  store <16 x i32> %17, ptr addrspace(5) %private13, align 16, !guard !4
  %private14 = alloca [272 x i32], align 16, addrspace(5)
  %18 = shl i32 %item, 4, !guard !4
  %19 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %18
  %20 = load <16 x i32>, ptr addrspace(1) %19, align 16
  store <16 x i32> %20, ptr addrspace(5) %private14, align 16, !guard !4
  %21 = mul i32 %local, 64, !guard !4
  %22 = getelementptr inbounds i8, ptr addrspace(3) @lds, i32 %21
  %23 = shl i32 %item, 4, !guard !4
  %24 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %23
  %25 = load <16 x i32>, ptr addrspace(1) %24, align 16, !range !5, !noundef !{}
  store <16 x i32> %25, ptr addrspace(3) %22, align 16, !guard !4
  br label %body

body:                                             ; preds = %entry
  %26 = and i32 %0, 3, !guard !4
  br label %carry

carry:                                            ; preds = %exit, %body
  %v.1 = phi <2 x i128> [ %2, %body ], [ %v.3, %exit ]
  %i = phi i32 [ 0, %body ], [ %72, %exit ], !guard !4
  %27 = and i32 %i, 3, !guard !4
  br label %carry1

carry1:                                           ; preds = %join, %carry
  %v.2 = phi <2 x i128> [ %v.1, %carry ], [ %v.3, %join ]
  %28 = phi <2 x i128> [ splat (i128 8388607), %carry ], [ %v.3, %join ]
  %i2 = phi i32 [ 0, %carry ], [ %70, %join ], !guard !4
  %29 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 5856
  %30 = load <2 x i128>, ptr addrspace(4) %29, align 16
  %31 = and <2 x i128> %30, <i128 7, i128 12568>
  %32 = and <2 x i128> %30, %30
  %33 = xor <2 x i128> %31, %32
  %34 = and <2 x i128> %30, <i128 7, i128 12568>
  %35 = xor <2 x i128> %33, %34
  %36 = and <2 x i128> %30, splat (i128 127), !guard !4
  %37 = shl nsw <2 x i128> splat (i128 1), %36
  %38 = xor <2 x i128> %35, %37
  %39 = trunc <2 x i128> %1 to <2 x i24>
  %40 = sext <2 x i24> %39 to <2 x i128>
  %41 = trunc <2 x i128> %38 to <2 x i8>
  %42 = sext <2 x i8> %41 to <2 x i128>
  %43 = mul nsw <2 x i128> %40, %42
  %44 = icmp sle i64 %3, %4
  br i1 %44, label %then, label %join

then:                                             ; preds = %carry1
  %45 = sext i32 %i2 to i64
  %46 = and i64 %45, 63, !guard !4
  %47 = lshr i64 %3, %46
  %48 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 3656
  %49 = load i64, ptr addrspace(4) %48, align 8
  %50 = and i64 %49, 63, !guard !4
  %51 = shl nuw i64 1, %50
  %52 = add i64 %51, -1
  %53 = and i64 %47, %52
  %54 = shl i64 %53, 26
  %55 = lshr i64 %49, 38
  %56 = or disjoint i64 %54, %55
  %57 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 1328
  %58 = load i64, ptr addrspace(1) %57, align 8, !range !6, !noundef !{}
  %59 = call i64 @llvm.ctpop.i64(i64 %58)
  %60 = add nsw i64 %59, 4193473898096500789
  %61 = and i32 %i, 7, !guard !4
  %62 = zext i32 %61 to i64, !guard !4
  %63 = getelementptr nusw [4 x i8], ptr addrspace(5) %private, i64 %62
  %64 = getelementptr nusw i8, ptr addrspace(5) %63, i32 32
  %65 = load i32, ptr addrspace(5) %64, align 4
  %66 = add i32 %65, %0
  store i32 %66, ptr addrspace(5) %64, align 4
  %67 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 512
  store i32 %65, ptr addrspace(1) %67, align 16
  %68 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 528
  store i64 %56, ptr addrspace(1) %68, align 16
  %69 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 544
  store i64 %60, ptr addrspace(1) %69, align 16
  br label %join

join:                                             ; preds = %then, %carry1
  %v.3 = phi <2 x i128> [ %43, %then ], [ %v.2, %carry1 ]
  %70 = add i32 %i2, 1, !guard !4
  %71 = icmp ult i32 %i2, %27, !guard !4
  br i1 %71, label %carry1, label %exit

exit:                                             ; preds = %join
  %72 = add i32 %i, 1, !guard !4
  %73 = icmp ult i32 %i, %26, !guard !4
  br i1 %73, label %carry, label %exit3

exit3:                                            ; preds = %exit
  %74 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 76
  %75 = load i8, ptr addrspace(4) %74, align 4
  %76 = trunc nsw i8 %75 to i1
  br i1 %76, label %tangle, label %tangle6

tangle:                                           ; preds = %exit9, %exit3
  %left.0 = phi i32 [ 7, %exit3 ], [ %109, %exit9 ], !guard !4
  %v.4 = phi <2 x i128> [ %v.3, %exit3 ], [ %126, %exit9 ]
  %77 = and i32 %i2, 7, !guard !4
  br label %loop

tangle5:                                          ; preds = %exit9
  %78 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 2128
  %79 = load i128, ptr addrspace(1) %78, align 16
  %80 = icmp ult i128 %79, %79
  br i1 %80, label %tangle17, label %tangle18

tangle6:                                          ; preds = %untangled21, %exit3
  %left.1 = phi i32 [ %161, %untangled21 ], [ 7, %exit3 ], !guard !4
  %v.5 = phi <2 x i128> [ %154, %untangled21 ], [ %v.3, %exit3 ]
  %81 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 3768
  %82 = load i64, ptr addrspace(1) %81, align 8, !range !7, !noundef !{}
  %83 = getelementptr inbounds nuw i8, ptr addrspace(3) %22, i32 8
  store volatile i64 %82, ptr addrspace(3) %83, align 2
  %84 = getelementptr i8, ptr addrspace(3) %22, i32 12
  %85 = ptrtoint ptr addrspace(3) %84 to i64, !guard !4
  %86 = inttoptr i64 %85 to ptr addrspace(3)
  %87 = load <4 x i32>, ptr addrspace(3) %86, align 4
  %88 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1008
  store <4 x i32> %87, ptr addrspace(1) %88, align 16
  %89 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 988
  %90 = load i8, ptr addrspace(1) %89, align 4
  %91 = trunc i8 %90 to i1
  %92 = sub i32 %left.1, 1, !guard !4
  %93 = icmp sgt i32 %92, -1, !guard !4
  %94 = and i1 %93, %91, !guard !4
  %95 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1024
  store <2 x i128> %v.5, ptr addrspace(1) %95, align 16
  br i1 %94, label %tangle7, label %tangle7

tangle7:                                          ; preds = %exit33, %tangle6, %tangle6, %untangled21
  %left.2 = phi i32 [ %161, %untangled21 ], [ %195, %exit33 ], [ %92, %tangle6 ], [ %92, %tangle6 ], !guard !4
  %v.6 = phi <2 x i128> [ %154, %untangled21 ], [ %v.6, %exit33 ], [ <i128 1042479491, i128 -3>, %tangle6 ], [ <i128 1042479491, i128 -3>, %tangle6 ]
  br label %carry28

untangled:                                        ; preds = %exit33
  %96 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1072
  store i64 %4, ptr addrspace(1) %96, align 16
  %97 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1088
  store <2 x i128> %v.6, ptr addrspace(1) %97, align 16
  br label %return

loop:                                             ; preds = %latch, %tangle
  %v.7 = phi <2 x i128> [ %v.4, %tangle ], [ %126, %latch ]
  %i8 = phi i32 [ 0, %tangle ], [ %99, %latch ], !guard !4
  %98 = and i32 %i8, 3, !guard !4
  br label %carry10

latch:                                            ; preds = %stay
  %99 = add i32 %i8, 1, !guard !4
  %100 = icmp ult i32 %i8, %77, !guard !4
  br i1 %100, label %loop, label %exit9

exit9:                                            ; preds = %latch
  %101 = icmp samesign sle i32 %group, 0
  %102 = select i1 %101, ptr addrspace(5) %private13, ptr addrspace(5) %private
  %103 = getelementptr i8, ptr addrspace(5) %102, i32 35
  %104 = load i8, ptr addrspace(5) %103, align 1
  %105 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 576
  store i8 %104, ptr addrspace(1) %105, align 16
  %106 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 6512
  %107 = load i128, ptr addrspace(1) %106, align 16
  %108 = icmp eq i128 %107, %107
  %109 = sub i32 %left.0, 1, !guard !4
  %110 = icmp sgt i32 %109, -1, !guard !4
  %111 = and i1 %110, %108, !guard !4
  %112 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 592
  store <2 x i128> %v.4, ptr addrspace(1) %112, align 16
  br i1 %111, label %tangle, label %tangle5

carry10:                                          ; preds = %carry10, %loop
  %v.8 = phi <2 x i128> [ %v.7, %loop ], [ %113, %carry10 ]
  %i11 = phi i32 [ 0, %loop ], [ %124, %carry10 ], !guard !4
  %113 = or <2 x i128> %v.8, %v.7
  %114 = and i32 %i11, 15, !guard !4
  %115 = sub i32 %114, 2048, !guard !4
  %116 = freeze i32 %115, !guard !4
  %117 = getelementptr [2 x i8], ptr addrspace(7) %14, i32 %116
  %118 = getelementptr i8, ptr addrspace(7) %117, i32 4102
  %119 = getelementptr i8, ptr addrspace(7) %14, i32 48
  %120 = select i1 %76, ptr addrspace(7) %118, ptr addrspace(7) %119
  store i64 %4, ptr addrspace(7) %120, align 2
  %121 = getelementptr i8, ptr addrspace(7) %14, i32 40
  %122 = load <4 x i32>, ptr addrspace(7) %121, align 4
  %123 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 560
  store <4 x i32> %122, ptr addrspace(1) %123, align 16
  %124 = add i32 %i11, 1, !guard !4
  %125 = icmp ult i32 %i11, %98, !guard !4
  br i1 %125, label %carry10, label %exit12

exit12:                                           ; preds = %carry10
  %126 = add nsw <2 x i128> %113, %v.4
  %127 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 588
  %128 = load i32, ptr addrspace(1) %127, align 4
  %129 = icmp samesign sgt i32 %128, %128
  br i1 %129, label %return, label %stay

stay:                                             ; preds = %exit12
  br label %latch

tangle17:                                         ; preds = %tangle5
  %130 = and i32 %group, 3, !guard !4
  br label %loop22

tangle18:                                         ; preds = %tangle19, %exit25, %tangle5
  %left16.0 = phi i32 [ %146, %tangle19 ], [ %175, %exit25 ], [ 3, %tangle5 ], !guard !4
  %v.9 = phi <2 x i128> [ %142, %tangle19 ], [ %171, %exit25 ], [ %126, %tangle5 ]
  call void @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 -256, i32 -221195127, i32 -1266715467, i32 64, i32 -8, i32 2, i32 2116785125, i32 0, i32 32, i32 -65536, i32 3, i32 -88, i32 5, i32 127, i32 -1924120416, i32 -256, i32 -128, i32 1, i32 128486193, i32 16384, i32 69, i32 0, i32 32767, i32 7169613, i32 0, i32 52, i32 15360, i32 -128, i32 0, i32 128)
  %131 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 6240
  %132 = load i128, ptr addrspace(1) %131, align 16
  %133 = icmp ne i128 %132, %132
  %134 = sub i32 %left16.0, 1, !guard !4
  %135 = icmp sgt i32 %134, -1, !guard !4
  %136 = and i1 %135, %133, !guard !4
  br i1 %136, label %tangle20, label %tangle19

tangle19:                                         ; preds = %tangle20, %tangle18
  %left16.1 = phi i32 [ %155, %tangle20 ], [ %134, %tangle18 ], !guard !4
  %v.10 = phi <2 x i128> [ %154, %tangle20 ], [ %v.9, %tangle18 ]
  %137 = and i32 %i2, 15, !guard !4
  %138 = zext i32 %137 to i64, !guard !4
  %139 = getelementptr [4 x i8], ptr addrspace(4) %constants, i64 %138
  %140 = getelementptr i8, ptr addrspace(4) %139, i32 264
  %141 = load i64, ptr addrspace(4) %140, align 4, !range !8, !noundef !{}
  %142 = add <2 x i128> %v.10, <i128 -4294967296, i128 128>
  %143 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 496
  %144 = load i8, ptr addrspace(1) %143, align 4
  %145 = trunc i8 %144 to i1
  %146 = sub i32 %left16.1, 1, !guard !4
  %147 = icmp sgt i32 %146, -1, !guard !4
  %148 = and i1 %147, %145, !guard !4
  %149 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 720
  store <2 x i128> %v.10, ptr addrspace(1) %149, align 16
  %150 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 752
  store i64 %141, ptr addrspace(1) %150, align 16
  br i1 %148, label %tangle18, label %tangle20

tangle20:                                         ; preds = %tangle19, %tangle18, %exit25
  %left16.2 = phi i32 [ %175, %exit25 ], [ %134, %tangle18 ], [ %146, %tangle19 ], !guard !4
  %v.11 = phi <2 x i128> [ %171, %exit25 ], [ %v.9, %tangle18 ], [ %142, %tangle19 ]
  %151 = call { i64, i32 } @callee.1(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i64 %4, <2 x i128> <i128 141733640727565931460275009465384295458, i128 2>)
  %152 = extractvalue { i64, i32 } %151, 0
  %153 = extractvalue { i64, i32 } %151, 1
  %154 = or <2 x i128> %v.11, %v.11
  %155 = sub i32 %left16.2, 1, !guard !4
  %156 = icmp sgt i32 %155, -1, !guard !4
  %157 = and i1 %156, %76, !guard !4
  %158 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 944
  store i64 %152, ptr addrspace(1) %158, align 16
  %159 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 960
  store i32 %153, ptr addrspace(1) %159, align 16
  br i1 %157, label %tangle19, label %untangled21

untangled21:                                      ; preds = %tangle20
  %160 = icmp ult i64 %3, 128
  %161 = sub i32 %109, 1, !guard !4
  %162 = icmp sgt i32 %161, -1, !guard !4
  %163 = and i1 %162, %160, !guard !4
  %164 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 976
  store <2 x i128> %126, ptr addrspace(1) %164, align 16
  br i1 %163, label %tangle7, label %tangle6

loop22:                                           ; preds = %latch24, %tangle17
  %i23 = phi i32 [ 0, %tangle17 ], [ %169, %latch24 ], !guard !4
  %165 = sext i32 %i23 to i64
  %166 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 2416
  %167 = load i64, ptr addrspace(4) %166, align 8
  %168 = icmp uge i64 %165, %167
  br i1 %168, label %return, label %stay26

latch24:                                          ; preds = %stay27, %stay26
  %169 = add i32 %i23, 1, !guard !4
  %170 = icmp ult i32 %i23, %130, !guard !4
  br i1 %170, label %loop22, label %exit25

exit25:                                           ; preds = %latch24
  %171 = add <2 x i128> %126, %126
  %172 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 472
  %173 = load i8, ptr addrspace(1) %172, align 4
  %174 = trunc nuw nsw i8 %173 to i1
  %175 = sub i32 3, 1, !guard !4
  %176 = icmp sgt i32 %175, -1, !guard !4
  %177 = and i1 %176, %174, !guard !4
  %178 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 624
  store <2 x i128> %126, ptr addrspace(1) %178, align 16
  br i1 %177, label %tangle20, label %tangle18

stay26:                                           ; preds = %loop22
  %179 = shl i32 %item, 2, !guard !4
  %180 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %179
  %181 = getelementptr inbounds i8, ptr addrspace(4) %180, i64 956
  %182 = load i8, ptr addrspace(4) %181, align 4
  %183 = trunc nuw nsw i8 %182 to i1
  br i1 %183, label %latch24, label %stay27

stay27:                                           ; preds = %stay26
  br label %latch24

carry28:                                          ; preds = %exit32, %tangle7
  %v.13 = phi <2 x i128> [ %v.6, %tangle7 ], [ %184, %exit32 ]
  %i29 = phi i32 [ 0, %tangle7 ], [ %190, %exit32 ], !guard !4
  br label %carry30

carry30:                                          ; preds = %carry30, %carry28
  %v.14 = phi <2 x i128> [ %v.13, %carry28 ], [ %184, %carry30 ]
  %i31 = phi i32 [ 0, %carry28 ], [ %185, %carry30 ], !guard !4
  %184 = or <2 x i128> %v.14, %28
  %185 = add i32 %i31, 1, !guard !4
  %186 = icmp ult i32 %i31, 3, !guard !4
  br i1 %186, label %carry30, label %exit32

exit32:                                           ; preds = %carry30
  %187 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 280
  %188 = load <2 x float>, ptr addrspace(1) %187, align 8
  %189 = fdiv ninf <2 x float> splat (float 1.000000e+00), %188
  %190 = add i32 %i29, 1, !guard !4
  %191 = icmp ult i32 %i29, 1, !guard !4
  br i1 %191, label %carry28, label %exit33

exit33:                                           ; preds = %exit32
  %192 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 1104
  %193 = load i8, ptr addrspace(1) %192, align 4
  %194 = trunc nuw i8 %193 to i1
  %195 = sub i32 %left.2, 1, !guard !4
  %196 = icmp sgt i32 %195, -1, !guard !4
  %197 = and i1 %196, %194, !guard !4
  %198 = fcmp uno <2 x float> %189, %189, !guard !4
  %199 = select <2 x i1> %198, <2 x float> splat (float 0x7FF8000000000000), <2 x float> %189, !guard !4
  %200 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1056
  store <2 x float> %199, ptr addrspace(1) %200, align 16
  br i1 %197, label %tangle7, label %untangled

return:                                           ; preds = %untangled, %loop22, %exit12
  %v.0 = phi <2 x i128> [ %126, %exit12 ], [ %126, %loop22 ], [ %v.6, %untangled ]
  %201 = load <4 x i32>, ptr addrspace(5) %private, align 4
  %202 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1120
  store <4 x i32> %201, ptr addrspace(1) %202, align 16
  %203 = load <4 x i32>, ptr addrspace(5) %private13, align 4
  %204 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1136
  store <4 x i32> %203, ptr addrspace(1) %204, align 16
  %205 = load <4 x i32>, ptr addrspace(5) %private14, align 4
  %206 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1152
  store <4 x i32> %205, ptr addrspace(1) %206, align 16
  %207 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 1168
  store <2 x i128> %v.0, ptr addrspace(1) %207, align 16
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #1

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.z() #1

declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

declare i64 @llvm.ctpop.i64(i64) #2

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) readnone, i16, i64, i32) #2

define internal void @callee(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i32 %0, i32 %1, i32 %2, i32 %3, i32 %4, i32 %5, i32 %6, i32 %7, i32 %8, i32 %9, i32 %10, i32 %11, i32 %12, i32 %13, i32 %14, i32 %15, i32 %16, i32 %17, i32 %18, i32 %19, i32 %20, i32 %21, i32 %22, i32 %23, i32 %24, i32 %25, i32 %26, i32 %27, i32 %28, i32 %29) #3 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !4
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !4
  %30 = mul i32 %group, 72, !guard !4
  %item = add i32 %30, %local, !guard !4
  %31 = mul i32 %item, 2048, !guard !4
  %32 = zext i32 %31 to i64, !guard !4
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %32
  %33 = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %out, i16 0, i64 296960, i32 822243328)
  %34 = addrspacecast ptr addrspace(8) %33 to ptr addrspace(7)
  %35 = mul i32 %item, 2048, !guard !4
  %36 = getelementptr inbounds i8, ptr addrspace(7) %34, i32 %35
  br label %body

body:                                             ; preds = %entry
  %37 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 1080
  %38 = load i8, ptr addrspace(1) %37, align 4
  %39 = trunc i8 %38 to i1
  %40 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 6000
  %41 = load <2 x i128>, ptr addrspace(1) %40, align 16
  %42 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 4288
  %43 = load <2 x i128>, ptr addrspace(1) %42, align 16
  %44 = getelementptr i8, ptr addrspace(7) %36, i32 13
  store <2 x i128> %43, ptr addrspace(7) %44, align 1
  %45 = getelementptr i8, ptr addrspace(7) %36, i32 40
  %46 = load <4 x i32>, ptr addrspace(7) %45, align 4, !range !9, !noundef !{}
  %47 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 656
  store <4 x i32> %46, ptr addrspace(1) %47, align 16
  br label %return

return:                                           ; preds = %body
  %48 = sext i1 %39 to i8
  %49 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 672
  store i8 %48, ptr addrspace(1) %49, align 16
  %50 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 688
  store <2 x i128> %41, ptr addrspace(1) %50, align 16
  ret void
}

define internal { i64, i32 } @callee.1(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) %constants, i64 %0, <2 x i128> %1) #3 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !4
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !4
  %2 = mul i32 %group, 72, !guard !4
  %item = add i32 %2, %local, !guard !4
  %3 = mul i32 %item, 2048, !guard !4
  %4 = zext i32 %3 to i64, !guard !4
  %slice = getelementptr inbounds i8, ptr addrspace(1) %out, i64 %4
  br label %body

body:                                             ; preds = %entry
  %5 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 2440
  %6 = load i64, ptr addrspace(4) %5, align 8
  %7 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 1120
  %8 = load <2 x i128>, ptr addrspace(4) %7, align 16
  %9 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 2480
  %10 = load i64, ptr addrspace(1) %9, align 8
  %11 = call { <2 x i128>, i32 } @callee.2(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, ptr addrspace(1) %slice, <2 x i128> %8, i64 %10)
  %12 = extractvalue { <2 x i128>, i32 } %11, 0
  %13 = extractvalue { <2 x i128>, i32 } %11, 1
  %14 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 520
  %15 = load i32, ptr addrspace(1) %14, align 4
  %16 = icmp samesign ult i32 %15, %15
  %17 = icmp samesign slt i32 %15, %15
  %18 = or i1 %16, %17
  %19 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 972
  %20 = load i32, ptr addrspace(1) %19, align 4, !range !10, !noundef !{}
  %21 = select i1 %18, i32 %15, i32 %20
  %22 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 880
  store <2 x i128> %12, ptr addrspace(1) %22, align 16
  %23 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 912
  store i32 %13, ptr addrspace(1) %23, align 16
  %24 = getelementptr inbounds i8, ptr addrspace(1) %slice, i64 928
  store i32 %21, ptr addrspace(1) %24, align 16
  br label %return

return:                                           ; preds = %body
  %25 = insertvalue { i64, i32 } poison, i64 %6, 0, !guard !4
  %26 = sext i1 true to i32
  %27 = insertvalue { i64, i32 } %25, i32 %26, 1, !guard !4
  ret { i64, i32 } %27
}

define internal { <2 x i128>, i32 } @callee.2(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(4) inreg %constants, ptr addrspace(1) %0, <2 x i128> %1, i64 %2) #3 {
entry:
  %local = call i32 @llvm.amdgcn.workitem.id.x(), !guard !4
  %group = call i32 @llvm.amdgcn.workgroup.id.x(), !guard !4
  %3 = mul i32 %group, 72, !guard !4
  %item = add i32 %3, %local, !guard !4
  br label %body

body:                                             ; preds = %entry
  %4 = getelementptr inbounds i8, ptr addrspace(1) %in, i64 764
  %5 = load i8, ptr addrspace(1) %4, align 4
  %6 = trunc i8 %5 to i1
  %7 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 228
  %8 = load i8, ptr addrspace(4) %7, align 4
  %9 = trunc nsw i8 %8 to i1
  %10 = trunc i64 %2 to i1
  br label %carry

carry:                                            ; preds = %exit, %body
  %v2.0 = phi i1 [ %10, %body ], [ %v2.2, %exit ]
  %v1.0 = phi i1 [ %9, %body ], [ %v1.2, %exit ]
  %v.0 = phi i1 [ %6, %body ], [ %v.3, %exit ]
  %11 = phi i1 [ true, %body ], [ %18, %exit ]
  %12 = phi i1 [ true, %body ], [ %19, %exit ]
  %i = phi i32 [ 0, %body ], [ %34, %exit ], !guard !4
  %13 = getelementptr inbounds i8, ptr addrspace(4) %constants, i64 1628
  %14 = load i32, ptr addrspace(4) %13, align 4
  %15 = and i32 %14, 3, !guard !4
  br label %carry3

carry3:                                           ; preds = %join6, %carry
  %v2.1 = phi i1 [ %v2.0, %carry ], [ %v2.2, %join6 ]
  %v1.1 = phi i1 [ %v1.0, %carry ], [ %v1.2, %join6 ]
  %v.1 = phi i1 [ %v.0, %carry ], [ %v.3, %join6 ]
  %16 = phi i1 [ false, %carry ], [ %v2.2, %join6 ]
  %17 = phi i1 [ true, %carry ], [ %v1.2, %join6 ]
  %18 = phi i1 [ false, %carry ], [ %v.3, %join6 ]
  %19 = phi i1 [ false, %carry ], [ %v2.2, %join6 ]
  %i4 = phi i32 [ 0, %carry ], [ %32, %join6 ], !guard !4
  %20 = icmp samesign ult i32 %i4, %group
  br i1 %20, label %then, label %join

then:                                             ; preds = %carry3
  %21 = xor i1 %v.1, %6
  %22 = sext i32 %i to i128
  %23 = shl i32 %item, 4, !guard !4
  %24 = getelementptr inbounds i8, ptr addrspace(4) %constants, i32 %23
  %25 = getelementptr inbounds i8, ptr addrspace(4) %24, i64 6672
  %26 = load i128, ptr addrspace(4) %25, align 16
  %27 = icmp sgt i128 %22, %26
  br label %join

join:                                             ; preds = %then, %carry3
  %v2.2 = phi i1 [ %27, %then ], [ %v2.1, %carry3 ]
  %v.2 = phi i1 [ %21, %then ], [ %v.1, %carry3 ]
  %28 = sext i1 %v.2 to i32
  %29 = icmp ugt i32 %28, %group
  br i1 %29, label %then5, label %join6

then5:                                            ; preds = %join
  %30 = add i1 %v1.1, false
  %31 = or i1 %v.2, %v1.1
  br label %join6

join6:                                            ; preds = %then5, %join
  %v1.2 = phi i1 [ %30, %then5 ], [ %v1.1, %join ]
  %v.3 = phi i1 [ %31, %then5 ], [ %v.2, %join ]
  %32 = add i32 %i4, 1, !guard !4
  %33 = icmp ult i32 %i4, %15, !guard !4
  br i1 %33, label %carry3, label %exit

exit:                                             ; preds = %join6
  %34 = add i32 %i, 1, !guard !4
  %35 = icmp ult i32 %i, 1, !guard !4
  br i1 %35, label %carry, label %exit7

exit7:                                            ; preds = %exit
  %36 = zext nneg i1 %v.2 to i8
  %37 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 768
  store i8 %36, ptr addrspace(1) %37, align 16
  %38 = sext i1 %12 to i8
  %39 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 784
  store i8 %38, ptr addrspace(1) %39, align 16
  %40 = sext i1 %11 to i8
  %41 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 800
  store i8 %40, ptr addrspace(1) %41, align 16
  %42 = sext i1 %17 to i8
  %43 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 816
  store i8 %42, ptr addrspace(1) %43, align 16
  %44 = zext i1 %16 to i8
  %45 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 832
  store i8 %44, ptr addrspace(1) %45, align 16
  br label %return

return:                                           ; preds = %exit7
  %46 = shl i32 %item, 4, !guard !4
  %47 = getelementptr inbounds i8, ptr addrspace(1) %in, i32 %46
  %48 = getelementptr inbounds i8, ptr addrspace(1) %47, i64 2592
  %49 = load <2 x i128>, ptr addrspace(1) %48, align 16
  %50 = insertvalue { <2 x i128>, i32 } poison, <2 x i128> %49, 0, !guard !4
  %51 = zext i1 %v1.2 to i32
  %52 = insertvalue { <2 x i128>, i32 } %50, i32 %51, 1, !guard !4
  %53 = sext i1 %v.3 to i8
  %54 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 848
  store i8 %53, ptr addrspace(1) %54, align 16
  %55 = sext i1 %v2.2 to i8
  %56 = getelementptr inbounds i8, ptr addrspace(1) %0, i64 864
  store i8 %55, ptr addrspace(1) %56, align 16
  ret { <2 x i128>, i32 } %52
}

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,128" "amdgpu-waves-per-eu"="1,2" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { noinline nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}

!0 = !{i32 1, !"data-seed", i32 1525973586}
!1 = !{i32 1, !"data-kind", i32 2}
!2 = !{i32 1, !"data-width", i32 64}
!3 = !{i32 1, !"data-bits", i32 8}
!4 = !{}
!5 = !{i32 -33554432, i32 33554432}
!6 = !{i64 -32768, i64 65536}
!7 = !{i64 0, i64 65536}
!8 = !{i64 0, i64 512}
!9 = !{i32 -1073741824, i32 -2147483648}
!10 = !{i32 0, i32 32}
