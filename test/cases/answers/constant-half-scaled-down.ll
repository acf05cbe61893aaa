; The exponent of a half has 16 bits, and keeps its sign when constants are folded.
; gpu: gfx700 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer ushort[2] 0x9400 0x4e00

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  ; LLVM's passes do not decide these choices, and wavesel does.
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %id to i64
  %words = bitcast i64 %wide to <2 x i32>
  %high = extractelement <2 x i32> %words, i32 1
  %always = icmp eq i32 %high, 0
  %one = select i1 %always, half -1.0, half 7.0
  %three = select i1 %always, half 3.0, half 7.0
  %down = call half @llvm.ldexp.f16.i32(half %one, i32 -10)
  %up = call half @llvm.ldexp.f16.i16(half %three, i16 3)
  store volatile half %down, ptr addrspace(1) %out
  %next = getelementptr half, ptr addrspace(1) %out, i32 1
  store volatile half %up, ptr addrspace(1) %next
  ret void
}
