; Lanes enter a loop at either of two blocks and leave it from either; others follow an indirectbr.
; gpu: gfx600 gfx1100

; [test]
; kernel_name: two_entries
; global_size: 8
; arg_out: 0 buffer uint[8] 6404 10005 8204 15405 10004 6403 11804 8203
; arg_in: 1 uint 60

; [test]
; kernel_name: computed_goto
; global_size: 6
; arg_out: 0 buffer uint[6] 10 7 1 13 28 4

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @two_entries(ptr addrspace(1) %out, i32 %limit) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %id to i1
  br i1 %odd, label %a, label %b
a:
  %xa = phi i32 [ %id, %entry ], [ %yb, %b ]
  %na = phi i32 [ 0, %entry ], [ %mb, %b ]
  %thrice = mul i32 %xa, 3
  %ya = add i32 %thrice, 1
  %ma = add i32 %na, 1
  %end.a = icmp ugt i32 %ya, %limit
  br i1 %end.a, label %done, label %b
b:
  %xb = phi i32 [ %id, %entry ], [ %ya, %a ]
  %nb = phi i32 [ 0, %entry ], [ %ma, %a ]
  %yb = add i32 %xb, 5
  %mb = add i32 %nb, 1
  %end.b = icmp ugt i32 %yb, %limit
  br i1 %end.b, label %done, label %a
done:
  %x = phi i32 [ %ya, %a ], [ %yb, %b ]
  %steps = phi i32 [ %ma, %a ], [ %mb, %b ]
  %scaled = mul i32 %x, 100
  %r = add i32 %scaled, %steps
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}

@labels = internal addrspace(4) constant [3 x ptr] [ptr blockaddress(@computed_goto, %add),
  ptr blockaddress(@computed_goto, %multiply), ptr blockaddress(@computed_goto, %subtract)]

define amdgpu_kernel void @computed_goto(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %way = urem i32 %id, 3
  %label.p = getelementptr ptr, ptr addrspace(4) @labels, i32 %way
  %label = load ptr, ptr addrspace(4) %label.p
  indirectbr ptr %label, [label %subtract, label %add, label %multiply, label %add]
add:
  %sum = add i32 %id, 10
  br label %done
multiply:
  %product = mul i32 %id, 7
  br label %done
subtract:
  %difference = sub i32 %id, 1
  br label %done
done:
  %r = phi i32 [ %sum, %add ], [ %product, %multiply ], [ %difference, %subtract ]
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
