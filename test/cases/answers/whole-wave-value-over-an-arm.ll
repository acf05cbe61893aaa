; The arm that runs first has whole-wave code too, and must keep the value that the other reads.
; gpu: gfx900 gfx942

; [test]
; kernel_name: k
; global_size: 64
; arg_out: 0 buffer uint[64] 77 0 77 2 77 4 77 6 77 8 77 10 77 12 77 14 77 16 77 18 77 20 77 22 77 24 77 26 77 28 77 30 77 32 77 34 77 36 77 38 77 40 77 42 77 44 77 46 77 48 77 50 77 52 77 54 77 56 77 58 77 60 77 62
; arg_in: 1 uint 5

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %u) convergent {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %s = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 0)
  %b = and i32 %x, 1
  %c = icmp ne i32 %b, 0
  br i1 %c, label %A, label %B
A:
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s, i32 177, i32 15, i32 15, i1 false)
  %a = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %d)
  br label %J
B:
  %t = call i32 @llvm.amdgcn.set.inactive.i32(i32 %u, i32 77)
  %e = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %t, i32 177, i32 15, i32 15, i1 false)
  %f = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %e)
  br label %J
J:
  %r = phi i32 [%a, %A], [%f, %B]
  %o = getelementptr i32, ptr addrspace(1) %out, i32 %x
  store i32 %r, ptr addrspace(1) %o
  ret void
}
