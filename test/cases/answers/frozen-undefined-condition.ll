; gpu: gfx900 gfx1100
; expect: A frozen boolean is one value, even if it was undefined: exactly one of it and its opposite holds.

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[1] 1
; arg_in: 1 uint 0
; arg_in: 2 uint 0
; arg_in: 3 uint 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x, i32 %y, i32 %one) {
entry:
  %defines = icmp eq i32 %x, 1
  br i1 %defines, label %set, label %join

set:
  store volatile i32 0, ptr addrspace(1) %out
  %three = call i32 asm sideeffect "s_mov_b32 $0, 3", "=s"()
  %equal = icmp eq i32 %y, %three
  br label %join

join:
  %maybe = phi i1 [ undef, %entry ], [ %equal, %set ]
  %frozen = freeze i1 %maybe
  %true = icmp eq i32 %one, 1
  %opposite = xor i1 %frozen, %true
  %a = select i1 %frozen, i32 %one, i32 0
  %b = select i1 %opposite, i32 %one, i32 0
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
