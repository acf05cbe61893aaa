; -O0 and `optnone` go through wavesel too, with the stack traffic that clang leaves there.
; RUN: %{wavesel} -O0 -mcpu=gfx942 -wavesel-trace < %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=TRACE < %t
; RUN: %{wavesel} -O0 -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %{wavesel} -O2 -mcpu=gfx1100 -mattr=+wavefrontsize64 -wavesel-trace < %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=TRACE < %t

; TRACE: rule V_MUL_LO_U32
; CHECK: scratch_store
; CHECK: s_cbranch_execz
; CHECK: v_mul_lo_u32
; CHECK: global_store
define amdgpu_kernel void @square(ptr addrspace(1) %out, i32 %n) noinline optnone {
entry:
  %slot = alloca i32, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %id, ptr addrspace(5) %slot
  %inside = icmp ult i32 %id, %n
  br i1 %inside, label %then, label %exit
then:
  %v = load volatile i32, ptr addrspace(5) %slot
  %r = mul i32 %v, %v
  store i32 %r, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}
