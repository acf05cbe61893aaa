; gpu: gfx900 gfx1100
; flags: -wavesel-pipeline=lean
; expect: Inline assembly after an inner join runs in all the lanes that met there.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 42 42 42 7

target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %a = icmp ult i32 %id, 3
  br i1 %a, label %outer, label %end
outer:
  %b = icmp eq i32 %id, 1
  br i1 %b, label %inner, label %join
inner:
  store volatile i32 1, ptr addrspace(1) %p
  br label %join
join:
  %x = call i32 asm "v_mov_b32 $0, 42", "=v"()
  br label %end
end:
  %r = phi i32 [7, %entry], [%x, %join]
  store i32 %r, ptr addrspace(1) %p
  ret void
}
