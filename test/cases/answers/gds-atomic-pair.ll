; An atomic access to two words of GDS is one instruction.
; gpu: gfx900
; must: ds_read_b64 .* gds

target triple = "amdgcn-amd-amdhsa"

define i64 @f(ptr addrspace(2) %p) {
  %r = load atomic i64, ptr addrspace(2) %p monotonic, align 8
  ret i64 %r
}
