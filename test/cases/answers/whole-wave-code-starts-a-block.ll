; A reload at the start of the block must not write the lanes of the callee's caller.
; gpu: gfx900 gfx942
; flags: -O0

; [test]
; kernel_name: k
; global_size: 64
; arg_out: 0 buffer uint[64] 0 1 2 86 4 5 6 98 8 9 10 110 12 13 14 122 16 17 18 134 20 21 22 146 24 25 26 158 28 29 30 170 32 33 34 182 36 37 38 194 40 41 42 206 44 45 46 218 48 49 50 230 52 53 54 242 56 57 58 254 60 61 62 266
; arg_in: 1 uint 5

target triple = "amdgcn-amd-amdhsa"

define internal i32 @f(i32 %x) convergent noinline {
entry:
  %y = mul i32 %x, 3
  %b = and i32 %x, 1
  %c = icmp ne i32 %b, 0
  br i1 %c, label %A, label %J
A:
  %t = call i32 @llvm.amdgcn.set.inactive.i32(i32 1, i32 77)
  %e = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t, i32 177, i32 15, i32 15, i1 false)
  %f = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %e)
  %g = add i32 %f, %y
  br label %J
J:
  %r = phi i32 [%g, %A], [%x, %entry]
  ret i32 %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %u) convergent {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %b = and i32 %x, 2
  %c = icmp ne i32 %b, 0
  br i1 %c, label %A, label %J
A:
  %g = call i32 @f(i32 %x)
  br label %J
J:
  %r = phi i32 [%g, %A], [%x, %entry]
  %o = getelementptr i32, ptr addrspace(1) %out, i32 %x
  store i32 %r, ptr addrspace(1) %o
  ret void
}
