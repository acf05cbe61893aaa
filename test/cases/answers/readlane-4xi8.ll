; A readlane of four bytes compiles in ordinary time. Every lane gets the bytes of the chosen lane.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 0xf4f3f2ff 0xf4f3f2ff 0xf4f3f2ff 0xf4f3f2ff
; arg_in: 1 buffer uint[4] 0x4030201 0x14131211 0xf4f3f2ff 0x34333231
; arg_in: 2 uint 2

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %lane) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr <4 x i8>, ptr addrspace(1) %in, i32 %id
  %x = load <4 x i8>, ptr addrspace(1) %x.p
  %r = call <4 x i8> @llvm.amdgcn.readlane.v4i8(<4 x i8> %x, i32 %lane)
  %out.p = getelementptr <4 x i8>, ptr addrspace(1) %out, i32 %id
  store <4 x i8> %r, ptr addrspace(1) %out.p
  ret void
}
