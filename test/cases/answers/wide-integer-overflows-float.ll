; An integer beyond the largest float becomes an infinity of its sign.
; gpu: gfx900 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[5] 0x7f800000 0xff800000 0x7c00 0x7f80 0xf1800000
; arg_in: 1 uint 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %three) {
  %wide = zext i32 %three to i256
  %large = shl i256 %wide, 128
  %negative = sub i256 0, %large
  %float = uitofp i256 %large to float
  store float %float, ptr addrspace(1) %out
  %below = sitofp i256 %negative to float
  %at1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store float %below, ptr addrspace(1) %at1
  %half = uitofp i256 %large to half
  %half.bits = bitcast half %half to i16
  %half.word = zext i16 %half.bits to i32
  %at2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %half.word, ptr addrspace(1) %at2
  %bfloat = uitofp i256 %large to bfloat
  %bfloat.bits = bitcast bfloat %bfloat to i16
  %bfloat.word = zext i16 %bfloat.bits to i32
  %at3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %bfloat.word, ptr addrspace(1) %at3
  %odd = and i256 %wide, 1
  %fits = mul i256 %odd, -1267650600228229401496703205376
  %finite = sitofp i256 %fits to float
  %at4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store float %finite, ptr addrspace(1) %at4
  ret void
}
