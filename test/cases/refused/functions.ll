; Headings and instructions that only other targets can compile.
; Each case opens with its GPU and a pattern for the error.

;--- gfx900 'k' needs .dot7-insts
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p) #0 {
  store i32 1, ptr addrspace(1) %p
  ret void
}
attributes #0 = { "target-features"="+dot7-insts" }

;--- gfx900 vscale x 4 x i32
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(1) %p) {
  %v = load <vscale x 4 x i32>, ptr addrspace(1) %p
  %w = add <vscale x 4 x i32> %v, %v
  store <vscale x 4 x i32> %w, ptr addrspace(1) %p
  ret void
}

;--- gfx900 amdgpu_ps under HSA
target triple = "amdgcn-amd-amdhsa"
define amdgpu_ps float @f(float %x) {
  ret float %x
}

;--- gfx900 stack protector
target triple = "amdgcn-amd-amdhsa"
declare void @g(ptr addrspace(5))
define amdgpu_kernel void @k() sspreq {
  %a = alloca [16 x i8], addrspace(5)
  call void @g(ptr addrspace(5) %a)
  ret void
}

;--- gfx900 scope "block"
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  fence syncscope("block") seq_cst
  ret void
}

;--- gfx900 swiftcc
target triple = "amdgcn-amd-amdhsa"
define swiftcc void @s() {
  ret void
}

;--- gfx900 amdgpu_cs under HSA
target triple = "amdgcn-amd-amdhsa"
define amdgpu_cs void @s() {
  ret void
}

;--- gfx900 call through a ptr addrspace.5.
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(5) %p) {
  call addrspace(5) void %p()
  ret void
}

;--- gfx900 byval argument
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr byval(i32) %e) {
  store i32 1, ptr %e
  ret void
}

;--- gfx900 byval argument
target triple = "amdgcn-amd-amdhsa"
declare void @h(ptr addrspace(1) byval(i32))
define void @f(ptr addrspace(1) %e) {
  call void @h(ptr addrspace(1) byval(i32) %e)
  ret void
}

;--- gfx900 variadic call
target triple = "amdgcn-amd-amdhsa"
declare void @h(...)
define void @f(...) {
  musttail call void (...) @h(...)
  ret void
}

;--- gfx900 bundle "kcfi"
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %h) {
  call void %h() ["kcfi"(i32 1)]
  ret void
}

;--- gfx900 resume of an exception
target triple = "amdgcn-amd-amdhsa"
declare i32 @p(...)
define void @f() personality ptr @p {
  resume {ptr, i32} poison
}

;--- gfx900 gc.statepoint
target triple = "amdgcn-amd-amdhsa"
declare void @h()
define void @f() gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(void ()) @h, i32 0, i32 0, i32 0, i32 0)
  ret void
}

;--- gfx900 fentry-call
target triple = "amdgcn-amd-amdhsa"
define void @f() "fentry-call"="true" {
  ret void
}

;--- gfx900 instrument-function-entry
target triple = "amdgcn-amd-amdhsa"
define void @f() "instrument-function-entry-inlined"="nope" {
  ret void
}

;--- gfx900 dynamic-vgpr-block-size
target triple = "amdgcn-amd-amdpal"
define amdgpu_cs void @f() "amdgpu-dynamic-vgpr-block-size"="16" {
  ret void
}

;--- gfx900 trap-func-name
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  call void @llvm.trap() "trap-func-name"="x"
  ret void
}

;--- gfx900 type target."foo".
target triple = "amdgcn-amd-amdhsa"
define void @f(target("foo") %a) {
  ret void
}

;--- gfx900 vscale x 4 x i32
target triple = "amdgcn-amd-amdhsa"
define ptr @f(ptr %p) {
  %a = getelementptr <vscale x 4 x i32>, ptr %p, i32 1
  ret ptr %a
}

;--- gfx900 vscale x 4 x i32
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(5) byval(<vscale x 4 x i32>) %p) {
  ret void
}

;--- gfx900 scope "x"
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("x") monotonic
  ret void
}

;--- gfx900 scope "x"
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(7) inreg %p) {
  atomicrmw add ptr addrspace(7) %p, i32 1 syncscope("x") seq_cst
  ret void
}

;--- gfx900 addrspacecast from ptr addrspace.1.
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(1) %p) {
  %q = addrspacecast ptr addrspace(1) %p to ptr addrspace(7)
  store i32 1, ptr addrspace(7) %q
  ret void
}

;--- gfx900 register "exec" as i32
target triple = "amdgcn-amd-amdhsa"
define i32 @f() {
  %r = call i32 @llvm.read_register.i32(metadata !{!"exec"})
  ret i32 %r
}

;--- gfx90a iglp.opt
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  store volatile i32 1, ptr addrspace(1) %p
  call void @llvm.amdgcn.iglp.opt(i32 99)
  store volatile i32 1, ptr addrspace(1) %p
  ret void
}

;--- gfx900 dispatch.ptr outside HSA
target triple = "amdgcn-amd-amdpal"
define amdgpu_cs void @f(ptr addrspace(1) %p) {
  %d = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  store ptr addrspace(4) %d, ptr addrspace(1) %p
  ret void
}

;--- gfx1100 wavefrontsize32 and
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() "target-features"="+wavefrontsize32,+wavefrontsize64" {
  ret void
}

;--- gfx900 'k' needs .wavefrontsize32
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() "target-features"="+wavefrontsize32" {
  ret void
}

;--- gfx900 'k' needs .gfx90a-insts
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p, double %x) "target-features"="+gfx90a-insts" {
  atomicrmw fadd ptr addrspace(1) %p, double %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  ret void
}

;--- gfx900 'f' needs .dot7-insts
target triple = "amdgcn-amd-amdpal"
define amdgpu_ps void @f() "target-features"="+dot7-insts" {
  ret void
}

;--- gfx900 'h' needs .dot7-insts.*'k' calls it
target triple = "amdgcn-amd-amdhsa"
define internal void @h() #0 {
  ret void
}
define amdgpu_kernel void @k() {
  call void @h()
  ret void } attributes #0 = { noinline "target-features"="+dot7-insts"
}
