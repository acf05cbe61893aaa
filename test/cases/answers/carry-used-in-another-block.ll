; A sum takes half of a word, and only a later block adds its carry.
; gpu: gfx803 gfx900 gfx942

; [test]
; kernel_name: k
; global_size: 1
; arg_in: 1 buffer uint[3] 0x00030000 0xffffffff 40
; arg_out: 0 buffer uint[2] 2 41

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %words = load <3 x i32>, ptr addrspace(1) %p, align 4
  %a = extractelement <3 x i32> %words, i32 0
  %b = extractelement <3 x i32> %words, i32 1
  %c = extractelement <3 x i32> %words, i32 2
  %half = lshr i32 %a, 16
  %both = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %half, i32 %b)
  %low = extractvalue { i32, i1 } %both, 0
  %carry = extractvalue { i32, i1 } %both, 1
  store volatile i32 %low, ptr addrspace(1) %out
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = icmp eq i32 %group, 0
  br i1 %first, label %more, label %done

more:
  %one = zext i1 %carry to i32
  %high = add i32 %c, %one
  %q = getelementptr i32, ptr addrspace(1) %out, i32 1
  store volatile i32 %high, ptr addrspace(1) %q
  br label %done

done:
  ret void
}
