; The high word of a 64-bit product is carried to the next trip of a loop. Each trip multiplies by
; three quarters of 2^32, so three trips turn 64 into 27.
; gpu: gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 2
; arg_out: 0 buffer uint[2] 27 2700
; arg_in: 0 buffer uint[2] 64 6400
; arg_in: 1 ulong 0xc0000000
; arg_in: 2 uint 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %data, i64 %factor, i32 %trips) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %first = load i32, ptr addrspace(1) %mine
  %narrow = and i64 %factor, 4294967295
  br label %loop
loop:
  %x = phi i32 [ %first, %entry ], [ %high, %loop ]
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext i32 %x to i64
  %product = mul i64 %wide, %narrow
  %words = bitcast i64 %product to <2 x i32>
  %high = extractelement <2 x i32> %words, i32 1
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  store i32 %high, ptr addrspace(1) %mine
  ret void
}
