; gpu: gfx600 gfx942 gfx1100 gfx1250
; expect: The two steps of a sum with carry-in never both carry, so the `and` of their carries is false.

; [test]
; kernel_name: both
; global_size: 1
; arg_out: 0 buffer uint[2] 0 0
; arg_in: 1 buffer uint[3] 0xffffffff 2 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @both(ptr addrspace(1) %p, ptr addrspace(1) %in) {
  %v = load <3 x i32>, ptr addrspace(1) %in, align 4
  %a = extractelement <3 x i32> %v, i32 0
  %b = extractelement <3 x i32> %v, i32 1
  %c = extractelement <3 x i32> %v, i32 2
  %set = icmp ne i32 %c, 0
  %carry = zext i1 %set to i32
  %first = call {i32, i1} @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  %sum = extractvalue {i32, i1} %first, 0
  %c1 = extractvalue {i32, i1} %first, 1
  %second = call {i32, i1} @llvm.uadd.with.overflow.i32(i32 %sum, i32 %carry)
  %c2 = extractvalue {i32, i1} %second, 1
  %both = and i1 %c1, %c2
  %r = zext i1 %both to i32
  store i32 %r, ptr addrspace(1) %p
  %w1 = zext i1 %c1 to i32
  %w2 = zext i1 %c2 to i32
  %w = and i32 %w1, %w2
  %q = getelementptr i32, ptr addrspace(1) %p, i32 1
  store i32 %w, ptr addrspace(1) %q
  ret void
}
