; A lane that is demoted on its last trip stays off after the loop.
; gpu: gfx1030
; must: s_and_b32 \w+, exec_lo, \w+\n\s*s_or_b32 s

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @shade(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  %done = icmp uge i32 %next, %n
  %mark = select i1 %done, i32 3, i32 5
  store volatile i32 %mark, ptr addrspace(1) %p
  %stays = icmp ne i32 %n, 2
  call void @llvm.amdgcn.wqm.demote(i1 %stays)
  br i1 %done, label %end, label %loop
end:
  store i32 1, ptr addrspace(1) %p
  ret void
}
