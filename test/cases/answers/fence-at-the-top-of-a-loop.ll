; gpu: gfx90a gfx942 gfx1030 gfx1100 gfx1200 gfx1250
; Waves swap words through LDS. Only the way round the loop brings a store to the first barrier.

; [test]
; kernel_name: k
; global_size: 128 1 1
; local_size: 128 1 1
; arg_out: 0 buffer uint[1] 67
; arg_in: 1 uint 3

target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [256 x i32] poison, align 4

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  %x = xor i32 %id, 64
  %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %x
  store i32 %id, ptr addrspace(3) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %v = load i32, ptr addrspace(3) %theirs
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %w = add i32 %v, %i
  store i32 %w, ptr addrspace(3) %mine
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  %first = icmp eq i32 %id, 0
  br i1 %first, label %report, label %end
report:
  store i32 %w, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
