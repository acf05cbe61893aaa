; All lanes walk one pointer along a sorted list and each stops at its own entry. After the loop
; each lane reads the word that follows the key at which it stopped.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 941 911 981 921
; arg_in: 1 buffer uint[16] 10 911 20 921 30 931 40 941 50 951 60 961 70 971 80 981
; arg_in: 2 buffer uint[4] 35 5 75 20

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %list, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %want.p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %want = load i32, ptr addrspace(1) %want.p
  br label %loop

loop:
  %at = phi ptr addrspace(1) [ %list, %entry ], [ %next, %loop ]
  %key = load i32, ptr addrspace(1) %at
  %next = getelementptr i8, ptr addrspace(1) %at, i64 8
  %found = icmp uge i32 %key, %want
  br i1 %found, label %exit, label %loop

exit:
  %value.p = getelementptr i8, ptr addrspace(1) %at, i64 4
  %value = load i32, ptr addrspace(1) %value.p
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %out.p
  ret void
}
