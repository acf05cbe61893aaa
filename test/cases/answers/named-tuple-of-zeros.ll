; Assembly gets zeros in the registers in which it then gives something else.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 2
; arg_out: 0 buffer uint[2] 7 6

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %words = call <4 x i32> asm "v_or_b32 v5, 7, v5", "={v[4:7]},{v[4:7]}"(<4 x i32> zeroinitializer)
  %seven = extractelement <4 x i32> %words, i32 1
  %rest = sub i32 %seven, %id
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %rest, ptr addrspace(1) %p
  ret void
}
