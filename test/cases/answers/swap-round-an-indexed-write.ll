; Two values change places, but an indexed write or assembly replaces one of them on the way.
; gpu: gfx900 gfx942 gfx1030 gfx1100 gfx1200

; [test]
; kernel_name: k
; global_size: 1
; arg_in: 1 buffer uint[2] 1 2
; arg_in: 2 uint 3
; arg_out: 0 buffer uint[4] 2 5 2 9

target triple = "amdgcn-amd-amdhsa"

@words = addrspace(1) global <16 x i32> zeroinitializer

define <2 x i32> @indexed(i32 %a, i32 %b, i32 inreg %index, ptr addrspace(1) %p) noinline {
  %old = load <16 x i32>, ptr addrspace(1) %p
  %with.a = insertelement <16 x i32> %old, i32 %a, i32 3
  %new = insertelement <16 x i32> %with.a, i32 5, i32 %index
  store <16 x i32> %new, ptr addrspace(1) %p
  %replaced = extractelement <16 x i32> %new, i32 3
  %first = insertelement <2 x i32> poison, i32 %b, i32 0
  %both = insertelement <2 x i32> %first, i32 %replaced, i32 1
  ret <2 x i32> %both
}

define <2 x i32> @assembly(i32 %a, i32 %b) noinline {
  %replaced = call i32 asm "v_or_b32 $0, 8, $0", "={v5},0"(i32 %a)
  %first = insertelement <2 x i32> poison, i32 %b, i32 0
  %both = insertelement <2 x i32> %first, i32 %replaced, i32 1
  ret <2 x i32> %both
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %index) {
  %pair = load <2 x i32>, ptr addrspace(1) %in
  %a = extractelement <2 x i32> %pair, i32 0
  %b = extractelement <2 x i32> %pair, i32 1
  %x = call <2 x i32> @indexed(i32 %a, i32 %b, i32 inreg %index, ptr addrspace(1) @words)
  %y = call <2 x i32> @assembly(i32 %a, i32 %b)
  %all = shufflevector <2 x i32> %x, <2 x i32> %y, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x i32> %all, ptr addrspace(1) %out
  ret void
}
