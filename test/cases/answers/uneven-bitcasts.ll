; However a constant reaches a cast between vectors whose element sizes do not divide each other,
; its bits are regrouped from the low element up.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: casts
; global_size: 1
; arg_out: 0 buffer uint[15] repeat 0x33445566 0xbbcc1122 0x778899aa

; [test]
; kernel_name: loads
; global_size: 1
; arg_out: 0 buffer uint[12] repeat 0x33445566 0xbbcc1122 0x778899aa

; [test]
; kernel_name: into_odd_elements
; global_size: 1
; arg_out: 0 buffer ulong[6] 0x778899aabbcc 0x778899aabbcc 0x778899aabbcc 0x778899aabbcc 0x420040 0x15

; [test]
; kernel_name: initializer
; global_size: 1
; arg_out: 0 buffer uint[2] 0xbbcc1122 0x778899aa

target triple = "amdgcn-amd-amdhsa"

@pair = addrspace(4) constant <2 x i48> <i48 u0x112233445566, i48 u0x778899aabbcc>
@words = addrspace(4) constant <3 x i32> <i32 u0x33445566, i32 u0xbbcc1122, i32 u0x778899aa>
@cast = addrspace(4) constant { <3 x i32> } { <3 x i32> bitcast (<2 x i48> <i48 u0x112233445566, i48 u0x778899aabbcc> to <3 x i32>) }
@picked = addrspace(1) global i32 extractelement (<3 x i32> bitcast (<2 x i48> <i48 u0x112233445566, i48 u0x778899aabbcc> to <3 x i32>), i32 1)

define amdgpu_kernel void @casts(ptr addrspace(1) %out) {
  %direct = bitcast <2 x i48> <i48 u0x112233445566, i48 u0x778899aabbcc> to <3 x i32>
  store <3 x i32> %direct, ptr addrspace(1) %out, align 4

  %at1 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 1
  store <3 x i32> bitcast (<4 x i24> <i24 u0x445566, i24 u0x112233, i24 u0xaabbcc, i24 u0x778899> to <3 x i32>), ptr addrspace(1) %at1, align 4

  %late = insertelement <2 x i48> splat (i48 u0x112233445566), i48 u0x778899aabbcc, i32 1
  %floats = bitcast <2 x i48> %late to <3 x float>
  %at2 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 2
  store <3 x float> %floats, ptr addrspace(1) %at2, align 4

  %quarters = bitcast <2 x i48> %late to <4 x i24>
  %halves = bitcast <4 x i24> %quarters to <6 x half>
  %at3 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 3
  store <6 x half> %halves, ptr addrspace(1) %at3, align 4

  %long = bitcast <4 x i48> <i48 u0x112233445566, i48 u0x778899aabbcc, i48 poison, i48 poison> to <6 x i32>
  %defined = shufflevector <6 x i32> %long, <6 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %at4 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 4
  store <3 x i32> %defined, ptr addrspace(1) %at4, align 4
  ret void
}

define amdgpu_kernel void @loads(ptr addrspace(1) %out) {
  %slot = alloca <3 x i32>, addrspace(5)
  %from.pair = load <3 x i32>, ptr addrspace(4) @pair
  store <3 x i32> %from.pair, ptr addrspace(1) %out, align 4

  %from.cast = load <3 x i32>, ptr addrspace(4) @cast
  %at1 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 1
  store <3 x i32> %from.cast, ptr addrspace(1) %at1, align 4

  store <2 x i48> <i48 u0x112233445566, i48 u0x778899aabbcc>, ptr addrspace(5) %slot
  %from.stack = load <3 x i32>, ptr addrspace(5) %slot
  %at2 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 2
  store <3 x i32> %from.stack, ptr addrspace(1) %at2, align 4

  %at3 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 3
  store <2 x i48> <i48 u0x112233445566, i48 u0x778899aabbcc>, ptr addrspace(1) %at3, align 4
  ret void
}

define amdgpu_kernel void @into_odd_elements(ptr addrspace(1) %out) {
  %slot = alloca <3 x i32>, addrspace(5)
  %cast = bitcast <3 x i32> <i32 u0x33445566, i32 u0xbbcc1122, i32 u0x778899aa> to <2 x i48>
  %loaded = load <2 x i48>, ptr addrspace(4) @words
  %masked = call <2 x i48> @llvm.masked.load.v2i48.p4(ptr addrspace(4) align 16 @words, <2 x i1> splat (i1 true), <2 x i48> poison)
  store <3 x i32> <i32 u0x33445566, i32 u0xbbcc1122, i32 u0x778899aa>, ptr addrspace(5) %slot
  %stacked = load <2 x i48>, ptr addrspace(5) %slot
  %front = shufflevector <2 x i48> %cast, <2 x i48> %loaded, <2 x i32> <i32 1, i32 3>
  %back = shufflevector <2 x i48> %masked, <2 x i48> %stacked, <2 x i32> <i32 1, i32 3>
  %highs = shufflevector <2 x i48> %front, <2 x i48> %back, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %wide = zext <4 x i48> %highs to <4 x i64>
  store <4 x i64> %wide, ptr addrspace(1) %out, align 8

  %from.halves = bitcast <3 x half> <half 1.0, half 2.0, half 3.0> to <2 x i24>
  %high24 = extractelement <2 x i24> %from.halves, i32 1
  %a = zext i24 %high24 to i64
  %at4 = getelementptr i64, ptr addrspace(1) %out, i32 4
  store i64 %a, ptr addrspace(1) %at4

  %fives = bitcast <5 x i3> <i3 0, i3 0, i3 0, i3 3, i3 5> to <3 x i5>
  %high5 = extractelement <3 x i5> %fives, i32 2
  %b = zext i5 %high5 to i64
  %at5 = getelementptr i64, ptr addrspace(1) %out, i32 5
  store i64 %b, ptr addrspace(1) %at5
  ret void
}

define amdgpu_kernel void @initializer(ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) @picked
  store i32 %a, ptr addrspace(1) %out
  %b = load volatile i32, ptr addrspace(4) getelementptr (i32, ptr addrspace(4) @cast, i32 2)
  %at1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %b, ptr addrspace(1) %at1
  ret void
}
