; gfx6 has no instructions that round a double, and its division gives a useless flag.
; gpu: gfx600

; [test]
; kernel_name: round
; global_size: 11
; arg_out: 0 buffer ulong[44] 0x0 0x3ff0000000000000 0x0 0x3ff0000000000000 0x0 0x3ff0000000000000 \
;   0x0 0x0 0xbff0000000000000 0x8000000000000000 0x8000000000000000 0x8000000000000000 \
;   0x4000000000000000 0x4008000000000000 0x4000000000000000 0x4000000000000000 0xc010000000000000 \
;   0xc008000000000000 0xc008000000000000 0xc010000000000000 0x0 0x3ff0000000000000 0x0 0x0 \
;   0x8000000000000000 0x8000000000000000 0x8000000000000000 0x8000000000000000 0x432ffffffffffffe \
;   0x4330000000000000 0x432ffffffffffffe 0x4330000000000000 0xc330000000000001 0xc330000000000001 \
;   0xc330000000000001 0xc330000000000001 0x0 0x3ff0000000000000 0x0 0x0 0x7ff0000000000000 \
;   0x7ff0000000000000 0x7ff0000000000000 0x7ff0000000000000
; arg_in: 1 buffer ulong[11] 0x3fe6666666666666 0x3fe0000000000000 0xbfe0000000000000 \
;   0x4004000000000000 0xc00c000000000000 0x3fdfffffffffffff 0x8000000000000000 0x432fffffffffffff \
;   0xc330000000000001 0x1 0x7ff0000000000000

; [test]
; kernel_name: round_in_mode
; global_size: 11
; arg_out: 0 buffer ulong[22] 0x0 0x3ff0000000000000 0x0 0x0 0xbff0000000000000 0x8000000000000000 \
;   0x4000000000000000 0x4000000000000000 0xc010000000000000 0xc010000000000000 0x0 0x0 \
;   0x8000000000000000 0x8000000000000000 0x432ffffffffffffe 0x4330000000000000 0xc330000000000001 \
;   0xc330000000000001 0x0 0x0 0x7ff0000000000000 0x7ff0000000000000
; arg_in: 1 buffer ulong[11] 0x3fe6666666666666 0x3fe0000000000000 0xbfe0000000000000 \
;   0x4004000000000000 0xc00c000000000000 0x3fdfffffffffffff 0x8000000000000000 0x432fffffffffffff \
;   0xc330000000000001 0x1 0x7ff0000000000000
; arg_in: 2 uint 2

; [test]
; kernel_name: round_in_mode
; global_size: 11
; arg_out: 0 buffer ulong[22] 0x0 0x3ff0000000000000 0x0 0x0 0xbff0000000000000 0x8000000000000000 \
;   0x4000000000000000 0x4000000000000000 0xc010000000000000 0xc010000000000000 0x0 0x0 \
;   0x8000000000000000 0x8000000000000000 0x432ffffffffffffe 0x4330000000000000 0xc330000000000001 \
;   0xc330000000000001 0x0 0x0 0x7ff0000000000000 0x7ff0000000000000
; arg_in: 1 buffer ulong[11] 0x3fe6666666666666 0x3fe0000000000000 0xbfe0000000000000 \
;   0x4004000000000000 0xc00c000000000000 0x3fdfffffffffffff 0x8000000000000000 0x432fffffffffffff \
;   0xc330000000000001 0x1 0x7ff0000000000000
; arg_in: 2 uint 3

; [test]
; kernel_name: divide
; global_size: 6
; arg_out: 0 buffer ulong[6] 0x3fd5555555555555 0x400aaaaaaaaaaaab 0x7e3a9798737 0x12688b70e62b \
;   0xfff0000000000000 0x7f423a516e82d9ba
; arg_in: 1 buffer ulong[6] 0x3ff0000000000000 0x7fe1ccf385ebc8a0 0x3739a252b281 0x1a56e1fc2f8f359 \
;   0xc01c000000000000 0x7e37e43c8800759c
; arg_in: 2 buffer ulong[6] 0x4008000000000000 0x7fc55c576d815726 0x401c000000000000 \
;   0x4202a05f20000000 0x159283684dba77 0x3ee4f8b588e368f1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @round(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr double, ptr addrspace(1) %xs, i32 %id
  %x = load double, ptr addrspace(1) %x.p
  %v0 = call double @llvm.floor.f64(double %x)
  %v1 = call double @llvm.ceil.f64(double %x)
  %v2 = call double @llvm.trunc.f64(double %x)
  %v3 = call double @llvm.roundeven.f64(double %x)
  %r0 = insertvalue [4 x double] poison, double %v0, 0
  %r1 = insertvalue [4 x double] %r0, double %v1, 1
  %r2 = insertvalue [4 x double] %r1, double %v2, 2
  %r3 = insertvalue [4 x double] %r2, double %v3, 3
  %out.p = getelementptr [4 x double], ptr addrspace(1) %out, i32 %id
  store [4 x double] %r3, ptr addrspace(1) %out.p
  ret void
}

define amdgpu_kernel void @round_in_mode(ptr addrspace(1) %out, ptr addrspace(1) %xs, i32 %mode)
    strictfp {
  call void @llvm.set.rounding(i32 %mode) strictfp
  %id = call i32 @llvm.amdgcn.workitem.id.x() strictfp
  %x.p = getelementptr double, ptr addrspace(1) %xs, i32 %id
  %x = load double, ptr addrspace(1) %x.p
  %v0 = call double @llvm.experimental.constrained.floor.f64(double %x,
      metadata !"fpexcept.ignore") strictfp
  %v1 = call double @llvm.experimental.constrained.roundeven.f64(double %x,
      metadata !"fpexcept.ignore") strictfp
  %r0 = insertvalue [2 x double] poison, double %v0, 0
  %r1 = insertvalue [2 x double] %r0, double %v1, 1
  %out.p = getelementptr [2 x double], ptr addrspace(1) %out, i32 %id
  store [2 x double] %r1, ptr addrspace(1) %out.p
  ret void
}

define amdgpu_kernel void @divide(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr double, ptr addrspace(1) %xs, i32 %id
  %x = load double, ptr addrspace(1) %x.p
  %y.p = getelementptr double, ptr addrspace(1) %ys, i32 %id
  %y = load double, ptr addrspace(1) %y.p
  %r = fdiv double %x, %y
  %out.p = getelementptr double, ptr addrspace(1) %out, i32 %id
  store double %r, ptr addrspace(1) %out.p
  ret void
}
