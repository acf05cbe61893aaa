; The generic vector intrinsics that are expanded on IR, with operands that differ between lanes.
; gpu: gfx942

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer uint[128] 4 3 2 1 2 3 4 5 4 5 6 7 2 4 6 8 3 7 4 8 1 2 3 4 0 0 0 0 0 8 15 46 0 \
;   7 0 9 0 7 0 7 0 7 3 9 0 0 3 1 7 9 0 1 9 7 9 1 1 0 1 0 0 9 7 52 0 0 0 0 0 0 0 4 0 4 4 4 0 0 4 4 \
;   0 4 0 4 4 4 4 4 0 0 0 0 4 99 15 16 8 6 0 0 0 6 8 8 8 8 2 0 0 8 2 3 6 0 8 3 6 8 0 3 0 0 0 1 2 3 \
;   15 41
; arg_in: 1 buffer uint[16] 1 2 3 4 9 0 7 0 0 0 0 0 0 0 6 8
; arg_in: 2 buffer uint[16] 5 6 7 8 7 3 9 1 4 4 4 4 8 2 0 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %as, ptr addrspace(1) %bs) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a.p = getelementptr <4 x i32>, ptr addrspace(1) %as, i32 %id
  %a = load <4 x i32>, ptr addrspace(1) %a.p
  %b.p = getelementptr <4 x i32>, ptr addrspace(1) %bs, i32 %id
  %b = load <4 x i32>, ptr addrspace(1) %b.p
  %mask = icmp ne <4 x i32> %a, zeroinitializer
  %both = shufflevector <4 x i32> %a, <4 x i32> %b,
      <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %v0 = call <4 x i32> @llvm.vector.reverse(<4 x i32> %a)
  %v1 = call <4 x i32> @llvm.vector.splice.left(<4 x i32> %a, <4 x i32> %b, i32 1)
  %v2 = call <4 x i32> @llvm.vector.splice.right(<4 x i32> %a, <4 x i32> %b, i32 1)
  %apart = call { <4 x i32>, <4 x i32> } @llvm.vector.deinterleave2(<8 x i32> %both)
  %v3 = extractvalue { <4 x i32>, <4 x i32> } %apart, 1
  %woven = call <8 x i32> @llvm.vector.interleave2(<4 x i32> %a, <4 x i32> %b)
  %v4 = call <4 x i32> @llvm.vector.extract(<8 x i32> %woven, i64 4)
  %v5 = call <4 x i32> @llvm.experimental.vector.compress(<4 x i32> %a, <4 x i1> %mask, <4 x i32> %b)
  %found = call <4 x i1> @llvm.experimental.vector.match(<4 x i32> %a, <4 x i32> %b, <4 x i1> %mask)
  %v6 = zext <4 x i1> %found to <4 x i32>

  %zeros = call i32 @llvm.experimental.cttz.elts(<4 x i1> %mask, i1 false)
  %last = call i32 @llvm.experimental.vector.extract.last.active(<4 x i32> %b, <4 x i1> %mask, i32 99)
  %base = extractelement <4 x i32> %a, i32 2
  %b0 = extractelement <4 x i32> %b, i32 0
  %end = add i32 %b0, 3
  %active = call <4 x i1> @llvm.get.active.lane.mask(i32 %base, i32 %end)
  %nibble = bitcast <4 x i1> %active to i4
  %bits = zext i4 %nibble to i32
  %partial = call <4 x i32> @llvm.vector.partial.reduce.add(<4 x i32> %a, <8 x i32> %both)
  %total = call i32 @llvm.vector.reduce.add(<4 x i32> %partial)
  %s0 = insertelement <4 x i32> poison, i32 %zeros, i32 0
  %s1 = insertelement <4 x i32> %s0, i32 %last, i32 1
  %s2 = insertelement <4 x i32> %s1, i32 %bits, i32 2
  %v7 = insertelement <4 x i32> %s2, i32 %total, i32 3

  %r0 = call <32 x i32> @llvm.vector.insert(<32 x i32> poison, <4 x i32> %v0, i64 0)
  %r1 = call <32 x i32> @llvm.vector.insert(<32 x i32> %r0, <4 x i32> %v1, i64 4)
  %r2 = call <32 x i32> @llvm.vector.insert(<32 x i32> %r1, <4 x i32> %v2, i64 8)
  %r3 = call <32 x i32> @llvm.vector.insert(<32 x i32> %r2, <4 x i32> %v3, i64 12)
  %r4 = call <32 x i32> @llvm.vector.insert(<32 x i32> %r3, <4 x i32> %v4, i64 16)
  %r5 = call <32 x i32> @llvm.vector.insert(<32 x i32> %r4, <4 x i32> %v5, i64 20)
  %r6 = call <32 x i32> @llvm.vector.insert(<32 x i32> %r5, <4 x i32> %v6, i64 24)
  %r7 = call <32 x i32> @llvm.vector.insert(<32 x i32> %r6, <4 x i32> %v7, i64 28)
  %out.p = getelementptr <32 x i32>, ptr addrspace(1) %out, i32 %id
  store <32 x i32> %r7, ptr addrspace(1) %out.p
  ret void
}
