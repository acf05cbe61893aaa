; One word of a uniform vector is undefined inside a branch. The lanes that skip it keep theirs,
; although the scalar unit has run the branch and needed its registers there.
; gpu: gfx942 gfx1100

; [test]
; kernel_name: skipping
; global_size: 2
; local_size: 2
; arg_out: 0 buffer uint[4] 9 25 0 1113
; arg_in: 1 uint 3
; arg_in: 2 uint 5

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @skipping(ptr addrspace(1) %out, i32 %a, i32 %b) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  %low = insertelement <2 x i32> poison, i32 %a, i32 0
  %both = insertelement <2 x i32> %low, i32 %b, i32 1
  %squares = mul <2 x i32> %both, %both
  %second = icmp eq i32 %id, 1
  br i1 %second, label %then, label %join
then:
  %x = call i32 asm sideeffect "s_movk_i32 $0, 1111", "=s"()
  %y = call i32 asm sideeffect "s_mov_b32 $0, 1", "=s"()
  %z = call i32 asm sideeffect "s_mov_b32 $0, 1", "=s"()
  %xy = add i32 %x, %y
  %sum = add i32 %xy, %z
  %half = insertelement <2 x i32> poison, i32 %sum, i32 1
  br label %join
join:
  %joined = phi <2 x i32> [ %squares, %entry ], [ %half, %then ]
  %first = extractelement <2 x i32> %joined, i32 0
  %defined = select i1 %second, i32 0, i32 %first
  %result = insertelement <2 x i32> %joined, i32 %defined, i32 0
  store <2 x i32> %result, ptr addrspace(1) %mine
  ret void
}
