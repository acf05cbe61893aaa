; A constant and a vector both change their registers where lanes meet again. The vector's copy
; comes after the lanes that skipped are turned on, although the constant is repeated before that.
; gpu: gfx900 gfx942 gfx1030 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_in: 0 buffer uint[4] 1 2 3 4
; arg_out: 0 buffer uint[4] 8 9 10 11

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %p = call ptr addrspace(1) asm sideeffect "", "=v,0"(ptr addrspace(1) %own)
  br label %outer
outer:
  %v = load volatile i32, ptr addrspace(1) %p
  call void asm sideeffect "", "~{s[0:15]},~{v[0:7]},~{vcc}"()
  call void asm sideeffect "", "s,v"(i32 12345, i32 %v)
  %some = icmp ult i32 %v, 3
  br i1 %some, label %then, label %join
then:
  call void asm sideeffect "", "s,v"(i32 12345, i32 %v)
  call void asm sideeffect "", "~{s[0:15]},~{v[0:7]},~{vcc}"()
  call void asm sideeffect "", "s,v"(i32 12345, i32 %v)
  %none = call i32 asm sideeffect "s_mov_b32 $0, 0", "=s"()
  %once = icmp eq i32 %none, 0
  br i1 %once, label %join, label %then, !prof !1
join:
  br label %loop
loop:
  call void asm sideeffect "", "~{s[16:31]},~{s[32:47]},~{v[8:15]},~{vcc}"()
  call void asm sideeffect "", "s"(i32 12345)
  call void asm sideeffect "", "~{s[16:31]},~{s[32:47]},~{v[8:15]},~{vcc}"()
  %zero = call i32 asm sideeffect "s_mov_b32 $0, 0", "=s"()
  %always = icmp eq i32 %zero, 0
  br i1 %always, label %use, label %loop, !prof !0
use:
  %sum = add i32 %v, 7
  store i32 %sum, ptr addrspace(1) %p
  %z = call i32 asm sideeffect "s_mov_b32 $0, 0", "=s"()
  %done = icmp eq i32 %z, 0
  br i1 %done, label %end, label %outer, !prof !0
end:
  ret void
}

attributes #0 = { "amdgpu-num-sgpr"="48" "amdgpu-num-vgpr"="16" }
!0 = !{!"branch_weights", i32 1, i32 1}
!1 = !{!"branch_weights", i32 1, i32 1000}
