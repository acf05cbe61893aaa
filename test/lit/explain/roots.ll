; Each kind of root cause, in the input's own names and at its own lines.
; RUN: %{explain} -mcpu=gfx1100 %s --why=%%asked | FileCheck %s
; RUN: llvm-as < %s | %{explain} -mcpu=gfx1100 --why=asked | FileCheck %s --check-prefix=BITCODE
; RUN: %{explain} -mcpu=gfx1100 %s --function=source --why=%%start | FileCheck %s --check-prefix=SCALAR
; RUN: %{explain} -mcpu=gfx1200 %s --function=vector_only --why=%%asked | FileCheck %s --check-prefix=SCALAR
; SCALAR: is in an SGPR: it is the same in all lanes

; BITCODE:      <stdin>: remark: %asked is in a VGPR because of a divergent source
; BITCODE-NEXT: IR | %asked = add i32 %start, %column

; CHECK-LABEL: source on gfx1100: {{[0-9]+}} SGPRs, {{[0-9]+}} VGPRs, occupancy 16
; CHECK:      roots.ll:[[@LINE+12]]: remark: %asked is in a VGPR because of a divergent source
; CHECK-NEXT: [[@LINE+11]] | %asked = add i32 %start, %column
; CHECK-NEXT: note: %asked depends on %column
; CHECK-NEXT: roots.ll:[[@LINE+8]]: note: %column depends on %y
; CHECK:      roots.ll:[[@LINE+5]]: note: %y is the work-item id
; CHECK-NOT:  note
define amdgpu_kernel void @source(ptr addrspace(1) %out, i32 %pitch) {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %start = mul i32 %group, %pitch
  %column = and i32 %y, 3
  %asked = add i32 %start, %column
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %asked
  store i32 %x, ptr addrspace(1) %p
  ret void
}

; The first operand has the longer chain.
; CHECK-LABEL: convention on
; CHECK:      %asked is in a VGPR because of the calling convention
; CHECK:      note: %asked depends on %near
; CHECK-NEXT: note: %near is an argument that is not marked inreg
; CHECK:      fix: if all lanes agree on %far and %near, say so with inreg
define i32 @convention(i32 inreg %size, i32 %far, i32 %near) {
  %stride = xor i32 %size, %far
  %asked = mul i32 %stride, %near
  ret i32 %asked
}

; CHECK-LABEL: returned on
; CHECK: note: %result is returned by a call
declare i32 @outside()
define amdgpu_kernel void @returned(ptr addrspace(1) %out) {
  %result = call i32 @outside()
  %asked = add i32 %result, 1
  store i32 %asked, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: vector_only on
; CHECK: %asked is uniform, but is in a VGPR because of a vector-only instruction
; CHECK: note: %area is uniform, but float fmul is vector-only on gfx1100
define amdgpu_kernel void @vector_only(ptr addrspace(1) %out, float %width, float %height) {
  %area = fmul float %width, %height
  %bits = bitcast float %area to i32
  %asked = lshr i32 %bits, 23
  store i32 %asked, ptr addrspace(1) %out
  ret void
}

; The structurizer puts its own blocks and conditions between the branch and the phi.
; CHECK-LABEL: branch on
; CHECK:      %asked is in a VGPR because of a divergent branch
; CHECK:      note: %asked joins the two sides of the branch on %edge in block inner
; CHECK-NEXT: roots.ll:[[@LINE+9]]: note: lanes part at this branch, which depends on %edge
; CHECK:      note: %id is the work-item id
define amdgpu_kernel void @branch(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %width) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %edge = icmp uge i32 %id, %width
  %wanted = icmp ne i32 %a, 0
  br i1 %wanted, label %inner, label %exit
inner:
  br i1 %edge, label %left, label %right
left:
  store volatile i32 1, ptr addrspace(1) %out
  br label %join
right:
  store volatile i16 2, ptr addrspace(1) %out
  br label %join
join:
  %asked = phi i32 [ %a, %left ], [ %b, %right ]
  store volatile i32 %asked, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: cases on
; CHECK: note: %asked joins the two sides of the switch on %id in block entry
define amdgpu_kernel void @cases(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  switch i32 %id, label %join [ i32 1, label %one
                                i32 7, label %seven ]
one:
  store volatile i32 1, ptr addrspace(1) %out
  br label %join
seven:
  store volatile i16 7, ptr addrspace(1) %out
  br label %join
join:
  %asked = phi i32 [ %a, %entry ], [ %b, %one ], [ %c, %seven ]
  store volatile i32 %asked, ptr addrspace(1) %out
  ret void
}

; LLVM removes this phi, and the loop's first exit is uniform.
; CHECK-LABEL: loop_exit on
; CHECK: %asked is in a VGPR because of a divergent loop exit
; CHECK: note: %asked takes %power, which is uniform inside its loop, but lanes leave the loop on different trips through the branch on %enough in block latch
; CHECK: note: %enough depends on %id
define amdgpu_kernel void @loop_exit(ptr addrspace(1) %out, i32 %limit) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %power = phi i32 [ 1, %entry ], [ %next, %latch ]
  %spent = icmp ugt i32 %power, %limit
  br i1 %spent, label %exit, label %latch
latch:
  store volatile i32 0, ptr addrspace(1) %out
  %next = mul i32 %power, 3
  %enough = icmp ugt i32 %power, %id
  br i1 %enough, label %exit, label %loop
exit:
  %asked = phi i32 [ %power, %loop ], [ %power, %latch ]
  store i32 %asked, ptr addrspace(1) %out
  ret void
}

; Only the element that is asked for counts.
; CHECK-LABEL: element on
; CHECK: %asked is in an SGPR
define amdgpu_kernel void @element(ptr addrspace(1) %out, i32 %a) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %half = insertelement <2 x i32> poison, i32 %id, i32 0
  %pair = insertelement <2 x i32> %half, i32 %a, i32 1
  %square = mul <2 x i32> %pair, %pair
  %asked = extractelement <2 x i32> %square, i32 1
  store volatile <2 x i32> %square, ptr addrspace(1) %out
  store i32 %asked, ptr addrspace(1) %out
  ret void
}

; LLVM turns this into one atomic for the wave, with branches and lane counts of its own.
; CHECK-LABEL: atomic on
; CHECK: note: %asked comes from an atomic operation
define amdgpu_kernel void @atomic(ptr addrspace(1) %counter, ptr addrspace(1) %out) {
  %asked = atomicrmw add ptr addrspace(1) %counter, i32 1 monotonic
  store i32 %asked, ptr addrspace(1) %out
  ret void
}

; Strength reduction replaces the address.
; CHECK-LABEL: replaced on
; CHECK: remark: %asked {{.*}}in a VGPR because of a divergent source
; CHECK: note: %id is the work-item id
define amdgpu_kernel void @replaced(ptr addrspace(1) %out, i64 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr [64 x i32], ptr addrspace(1) %out, i32 %id
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %asked = getelementptr i32, ptr addrspace(1) %row, i64 %i
  store i32 0, ptr addrspace(1) %asked
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
