; Two values change places round a call that overwrites the register of one of them.
; gpu: gfx900 gfx942 gfx1030 gfx1100 gfx1200

; [test]
; kernel_name: k
; global_size: 1
; arg_in: 1 buffer uint[2] 3 4
; arg_out: 0 buffer uint[2] 4 3

target triple = "amdgcn-amd-amdhsa"

define internal void @overwrites() #0 {
  call void asm sideeffect "v_mov_b32 v1, 99", "~{v1}"()
  ret void
}

define internal <2 x i32> @swaps(i32 %a, i32 %b) #0 {
  call void @overwrites()
  %first = insertelement <2 x i32> poison, i32 %b, i32 0
  %both = insertelement <2 x i32> %first, i32 %a, i32 1
  ret <2 x i32> %both
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %pair = load <2 x i32>, ptr addrspace(1) %in
  %a = extractelement <2 x i32> %pair, i32 0
  %b = extractelement <2 x i32> %pair, i32 1
  %swapped = call <2 x i32> @swaps(i32 %a, i32 %b)
  store <2 x i32> %swapped, ptr addrspace(1) %out
  ret void
}

attributes #0 = { noinline norecurse }
