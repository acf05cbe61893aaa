; No tuple is reloaded over a VGPR that already holds an operand of the assembly.
; gpu: gfx900
; flags: -O0

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[21] 530 735 440 141 7 0 557 719 545 286 322 545 1 2 3 4 255 582 671 698 734
; arg_in: 1 buffer int[32] 255 228 42 470 530 735 440 141 719 545 286 322 582 671 698 734 764 58 595 619 424 401 507 362 640 71 103 273 200 778 762 795

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(4) noalias %in) "amdgpu-num-vgpr"="24" {
  %t0 = call i32 @llvm.amdgcn.workitem.id.x()
  %t1 = getelementptr i32, ptr addrspace(4) %in, i32 %t0
  %t2 = getelementptr i32, ptr addrspace(4) %t1, i32 4
  %t3 = load <4 x i32>, ptr addrspace(4) %t2, align 16
  %t4 = getelementptr i32, ptr addrspace(4) %t1, i32 8
  %t5 = load <4 x i32>, ptr addrspace(4) %t4, align 16
  %t6 = getelementptr i32, ptr addrspace(4) %t1, i32 0
  %t7 = load i32, ptr addrspace(4) %t6, align 16
  %t8 = getelementptr i32, ptr addrspace(4) %t1, i32 12
  %t9 = load <4 x i32>, ptr addrspace(4) %t8, align 16
  %t10 = extractelement <4 x i32> %t9, i32 1
  %t11 = extractelement <4 x i32> %t3, i32 1
  %t12 = extractelement <4 x i32> %t9, i32 1
  %t13 = call {i32, <4 x i32>} asm sideeffect "v_mov_b32 v16, 0\0Av_mov_b32 v2, 1\0Av_mov_b32 v3, 2\0Av_mov_b32 v4, 3\0Av_mov_b32 v5, 4\0Av_mov_b32 v10, -1\0Av_xor_b32 v16, v16, v12\0Av_xor_b32 v16, v16, v13\0Av_xor_b32 v16, v16, v14\0Av_xor_b32 v16, v16, v15\0Av_xor_b32 v16, v16, v7", "=&{v16},=&{v[2:5]},{v[12:15]},{v7},v,~{v10},~{scc}"(<4 x i32> %t5, i32 %t10, i32 %t11)
  %t14 = extractvalue {i32, <4 x i32>} %t13, 0
  %t15 = extractvalue {i32, <4 x i32>} %t13, 1
  %t16 = extractelement <4 x i32> %t3, i32 1
  %t17 = extractelement <4 x i32> %t15, i32 0
  %t18 = call {i32, <2 x i32>} asm sideeffect "v_mov_b32 v19, 0\0Av_lshlrev_b64 $1, 0, 7\0Av_mov_b32 v7, -1\0Av_xor_b32 v19, v19, v8\0Av_xor_b32 v19, v19, v5\0Av_xor_b32 v19, v19, v15", "=&{v19},=&v,{v8},{v5},v,{v15},~{v7},~{scc}"(i32 %t16, i32 %t7, i32 %t14, i32 %t17)
  %t19 = extractvalue {i32, <2 x i32>} %t18, 0
  %t20 = extractvalue {i32, <2 x i32>} %t18, 1
  %t21 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store volatile <4 x i32> %t3, ptr addrspace(1) %t21, align 4
  %t23 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store volatile <2 x i32> %t20, ptr addrspace(1) %t23, align 4
  %t25 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store volatile i32 %t14, ptr addrspace(1) %t25, align 4
  %t27 = getelementptr i32, ptr addrspace(1) %out, i32 7
  store volatile <4 x i32> %t5, ptr addrspace(1) %t27, align 4
  %t29 = getelementptr i32, ptr addrspace(1) %out, i32 11
  store volatile i32 %t19, ptr addrspace(1) %t29, align 4
  %t31 = getelementptr i32, ptr addrspace(1) %out, i32 12
  store volatile <4 x i32> %t15, ptr addrspace(1) %t31, align 4
  %t33 = getelementptr i32, ptr addrspace(1) %out, i32 16
  store volatile i32 %t7, ptr addrspace(1) %t33, align 4
  %t35 = getelementptr i32, ptr addrspace(1) %out, i32 17
  store volatile <4 x i32> %t9, ptr addrspace(1) %t35, align 4
  ret void
}
