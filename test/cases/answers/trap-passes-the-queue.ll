; Before gfx9 the trap handler takes the queue's address, from the hidden arguments, in s[0:1].
; gpu: gfx600 gfx700 gfx803
; must: s_load_dwordx2 s\[0:1\], s\[\d+:\d+\], 0x(34|d0)\n(.*\n)*\ts_trap 2
; must: s_load_dwordx2 s\[0:1\], s\[8:9\], 0x(32|c8)\n(.*\n)*\ts_trap 2

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  store volatile i32 1, ptr addrspace(1) %out
  call void @llvm.trap()
  unreachable
}

define void @callee(ptr addrspace(1) %out, i1 %bad) {
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %word = load i32, ptr addrspace(4) %arguments
  store i32 %word, ptr addrspace(1) %out
  br i1 %bad, label %stop, label %end

stop:
  call void @llvm.trap()
  br label %end

end:
  ret void
}
