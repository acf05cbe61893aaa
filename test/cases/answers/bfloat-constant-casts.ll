; A constant may be a cast to or from bfloats, alone, inside another constant or in a phi.
; gpu: gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[4] 0x12345678 0x40003f80 7 0x40003f81
; arg_in: 1 uint 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  store volatile <2 x bfloat> bitcast (<1 x i32> splat (i32 305419896) to <2 x bfloat>), ptr addrspace(1) %out
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store volatile { i32, i32 } { i32 bitcast (<2 x bfloat> <bfloat 1.0, bfloat 2.0> to i32), i32 7 }, ptr addrspace(1) %second
  %last = getelementptr i32, ptr addrspace(1) %out, i32 3
  switch i32 %n, label %other [ i32 0, label %join
                                i32 5, label %join ]
other:
  store volatile i32 0, ptr addrspace(1) %last
  br label %join
join:
  %r = phi i32 [ add (i32 bitcast (<2 x bfloat> <bfloat 1.0, bfloat 2.0> to i32), i32 1), %entry ],
               [ add (i32 bitcast (<2 x bfloat> <bfloat 1.0, bfloat 2.0> to i32), i32 1), %entry ],
               [ %n, %other ]
  store volatile i32 %r, ptr addrspace(1) %last
  ret void
}
