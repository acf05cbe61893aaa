; gpu: gfx908
; expect: Assembly stores a value that has just been read from an AGPR.

; [test]
; kernel_name: k
; global_size: 64 1 1
; local_size: 64 1 1
; arg_in: 1 int 3
; arg_out: 0 buffer int[1] 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %r = call i32 asm "", "=a,0"(i32 %x)
  call void asm sideeffect "global_store_dword $0, $1, off", "v,v,~{memory}"(ptr addrspace(1) %out, i32 %r)
  ret void
}
