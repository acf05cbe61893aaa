; Variables, comdats and metadata that no code object can hold.
; Each case opens with its GPU and a pattern for the error.

;--- gfx900 comdat largest
target triple = "amdgcn-amd-amdhsa"
$c = comdat largest
define void @f() comdat($c) {
  ret void
}

;--- gfx900 'g', a global in the private
target triple = "amdgcn-amd-amdhsa"
@g = addrspace(5) global i32 0
define i32 @f() {
  %r = load i32, ptr addrspace(5) @g
  ret i32 %r
}

;--- gfx900 'g', a thread-local
target triple = "amdgcn-amd-amdhsa"
@g = thread_local addrspace(1) global i32 1
define i32 @f() {
  %r = load i32, ptr addrspace(1) @g
  ret i32 %r
}

;--- gfx900 'g', initialized GDS
target triple = "amdgcn-amd-amdhsa"
@g = addrspace(2) global i32 1
define amdgpu_kernel void @k() {
  store i32 1, ptr addrspace(2) @g
  ret void
}

;--- gfx900 unsupported initializer
target triple = "amdgcn-amd-amdhsa"
@g = addrspace(3) global i32 1
define amdgpu_kernel void @k() {
  store i32 1, ptr addrspace(3) @g
  ret void
}

;--- gfx900 'g', a global in a buffer
target triple = "amdgcn-amd-amdhsa"
@g = addrspace(8) global i32 1
define void @f(ptr addrspace(1) %p) {
  store ptr addrspace(8) @g, ptr addrspace(1) %p
  ret void
}

;--- gfx900 appending linkage
target triple = "amdgcn-amd-amdhsa"
@g = appending addrspace(1) global [1 x i32] [i32 1]

;--- gfx900 'g' holds .*dso_local_equivalent
target triple = "amdgcn-amd-amdhsa"
declare void @h()
@g = addrspace(1) global ptr dso_local_equivalent @h

;--- gfx900 'g' has 4 GiB
target triple = "amdgcn-amd-amdhsa"
@g = addrspace(3) global [1073741825 x i32] poison
define amdgpu_kernel void @k() {
  store i32 1, ptr addrspace(3) @g
  ret void
}

;--- gfx900 comdat exactmatch
target triple = "amdgcn-amd-amdhsa"
$c = comdat exactmatch
@g = addrspace(1) global i32 1, comdat($c)

;--- gfx900 'i', an ifunc
target triple = "amdgcn-amd-amdhsa"
@i = ifunc void (), ptr @r
define ptr @r() {
  ret ptr null
}
define void @f() {
  call void @i()
  ret void
}

;--- gfx900 'a', which is in LDS
target triple = "amdgcn-amd-amdhsa"
@l = addrspace(3) global i32 poison
@a = alias i32, ptr addrspace(3) @l
define amdgpu_kernel void @k() {
  store i32 1, ptr addrspace(3) @a
  ret void
}

;--- gfx900 'l', whose absolute address is misaligned
target triple = "amdgcn-amd-amdhsa"
target datalayout = "p3:32:32"
@l = addrspace(3) global i32 poison, align 4, !absolute_symbol !{i32 1, i32 2}
define amdgpu_kernel void @k() {
  store i32 1, ptr addrspace(3) @l
  ret void
}

;--- gfx900 'l', whose absolute address is beyond
target triple = "amdgcn-amd-amdhsa"
target datalayout = "p3:32:32"
@l = addrspace(3) global i32 poison, align 4, !absolute_symbol !{i32 64, i32 65}
define amdgpu_kernel void @k() {
  store i32 1, ptr addrspace(3) @l
  ret void
}

;--- gfx900 reqd_work_group_size
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() !reqd_work_group_size !{!"a", !"b", !"c"} {
  ret void
}

;--- gfx900 kernel_arg_name
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(i32 %x) !kernel_arg_name !{i32 1} {
  ret void
}

;--- gfx900 llvm.linker.options
target triple = "amdgcn-amd-amdhsa"
!llvm.linker.options = !{!0}
!0 = !{!"a"}

;--- gfx900 amdhsa_code_object_version
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 100}

;--- gfx11-generic generic processor
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k() {
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
