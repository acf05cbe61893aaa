; Debug values do not move the copy that replaces a block's last phi.
; DEFINE: %{code} = grep -E '^[[:space:]]+[a-z]+_'
; RUN: %{wavesel} -mcpu=gfx942 < %s | %{code} > %t
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=debugify < %s | %{wavesel} -mcpu=gfx942 | %{code} | diff %t -

define i32 @swap(ptr addrspace(1) %p, i32 %a, i32 %b, i32 inreg %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i32 [ %a, %entry ], [ %y, %loop ]
  %y = phi i32 [ %b, %entry ], [ %z, %loop ]
  %w = load volatile i32, ptr addrspace(1) %p
  %z = mul i32 %w, %x
  store volatile i32 %z, ptr addrspace(1) %p
  store volatile i32 %y, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %y
}
