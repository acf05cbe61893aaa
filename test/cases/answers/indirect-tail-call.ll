; A musttail call through a uniform pointer is a jump, also if the vector unit chose the pointer. A
; tail call through a divergent one still reaches each lane's own callee.
; gpu: gfx700 gfx1200
; must: (?s)\nuniform:((?!swappc).)*?s_setpc_b64 s\[(?!30:)

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer uint[4] 103 18 109 36
; arg_in: 1 float 1

; [test]
; kernel_name: k
; global_size: 4
; arg_out: 0 buffer uint[4] 201 306 203 312
; arg_in: 1 float -1

target triple = "amdgcn-amd-amdhsa"

define internal i32 @triple(i32 %unused, i32 %x) noinline {
  %r = mul i32 %x, 3
  ret i32 %r
}

define internal i32 @plus100(i32 %unused, i32 %x) noinline {
  %r = add i32 %x, 100
  ret i32 %r
}

define internal i32 @uniform(i32 %bits, i32 %x) noinline {
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %bits)
  %choice = bitcast i32 %first to float
  %positive = fcmp ogt float %choice, 0.0
  %callee = select i1 %positive, ptr @triple, ptr @plus100
  %y = add i32 %x, 1
  %r = musttail call i32 %callee(i32 %bits, i32 %y)
  ret i32 %r
}

define internal i32 @divergent(i32 %id, i32 %x) noinline {
  %odd = trunc i32 %id to i1
  %callee = select i1 %odd, ptr @triple, ptr @plus100
  %r = tail call i32 %callee(i32 0, i32 %x)
  ret i32 %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %choice) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = call i32 @uniform(i32 %choice, i32 %id)
  %r = call i32 @divergent(i32 %id, i32 %x)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
