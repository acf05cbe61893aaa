; The allocator of -O0 cannot hold a vector beside its words in 31 registers for arguments.
; gpu: gfx908
; flags: -O0

; [test]
; kernel_name: k
; global_size: 1
; local_size: 1
; arg_out: 0 buffer int[1] 7
; arg_in: 1 int 7

target triple = "amdgcn-amd-amdhsa"

define hidden i32 @last(<32 x i32> %words) {
  %word = extractelement <32 x i32> %words, i32 31
  ret i32 %word
}

define hidden i32 @pass(i32 %n) {
entry:
  br label %later
later:
  %given = insertelement <32 x i32> zeroinitializer, i32 %n, i32 31
  %held = call <32 x i32> asm "", "=a,0"(<32 x i32> %given)
  %word = call i32 @last(<32 x i32> %held)
  ret i32 %word
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %word = call i32 @pass(i32 %n)
  store i32 %word, ptr addrspace(1) %out
  ret void
}
