; Some lanes' dividends fit a word and others' do not. Each odd lane adds its inactive neighbour's
; quotient and remainder to its own.
; gpu: gfx900 gfx1030 gfx1100

; [test]
; kernel_name: k
; global_size: 8 1 1
; local_size: 8 1 1
; arg_out: 0 buffer uint[8] 0 305000029 2 315000043 4 325000057 6 335000071
; arg_in: 1 ulong 100

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %divisor) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %id to i1
  br i1 %odd, label %divide, label %join
divide:
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %id, i32 60)
  %long = zext i32 %all to i64
  %product = mul i64 %long, 500000007
  %dividend = sub i64 %product, 1
  %quotient = udiv i64 %dividend, %divisor
  %rest = srem i64 %dividend, %divisor
  %both = add i64 %quotient, %rest
  %own = trunc i64 %both to i32
  %next = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %own, i32 177, i32 15, i32 15, i1 false)
  %sum = add i32 %next, %own
  %kept = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %sum)
  br label %join
join:
  %result = phi i32 [ %id, %entry ], [ %kept, %divide ]
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %place
  ret void
}
