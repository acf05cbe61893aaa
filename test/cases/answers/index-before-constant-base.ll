; A constant pointer into the middle of an object may take a negative index. It must not become the
; offset field where the hardware takes the register to be unsigned.
; gpu: gfx600 gfx1100
; must-not: (buffer|scratch)_load.*offset:128

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer uint[4] 3 2 1 0
; arg_in: 1 buffer int[4] -116 -120 -124 -128

target triple = "amdgcn-amd-amdhsa"

@words = internal addrspace(3) global [64 x i32] poison

define internal i32 @from_lds(i32 %index) noinline {
  %at = getelementptr inbounds i8,
      ptr addrspace(3) getelementptr inbounds (i8, ptr addrspace(3) @words, i32 128), i32 %index
  %r = load i32, ptr addrspace(3) %at
  ret i32 %r
}

define i32 @from_scratch(i32 %index) {
  %at = getelementptr inbounds i8, ptr addrspace(5) inttoptr (i32 128 to ptr addrspace(5)), i32 %index
  %r = load i32, ptr addrspace(5) %at
  ret i32 %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @words, i32 %id
  store i32 %id, ptr addrspace(3) %own
  %index.p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %index = load i32, ptr addrspace(1) %index.p
  %r = call i32 @from_lds(i32 %index)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
