; workgroup: 128
; lds: 512
; The kernel traps in a workgroup of another size, and leaves its LDS if it is given less.

@tile = external addrspace(3) global [0 x i32]

define amdgpu_kernel void @reverse(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %size.at = getelementptr i8, ptr addrspace(4) %packet, i32 4
  %size = load i16, ptr addrspace(4) %size.at
  %expected = icmp eq i16 %size, 128
  br i1 %expected, label %work, label %stop
work:
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %old = load i32, ptr addrspace(1) %mine
  %near = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store i32 %old, ptr addrspace(3) %near
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %mirror = sub i32 127, %id
  %far = getelementptr i32, ptr addrspace(3) @tile, i32 %mirror
  %new = load i32, ptr addrspace(3) %far
  store i32 %new, ptr addrspace(1) %mine
  ret void
stop:
  call void @llvm.trap()
  unreachable
}
