; A shader that no trial runs to its end.

define amdgpu_cs void @endless(ptr addrspace(1) inreg %place) {
entry:
  br label %loop
loop:
  store volatile i32 0, ptr addrspace(1) %place
  br label %loop
}
