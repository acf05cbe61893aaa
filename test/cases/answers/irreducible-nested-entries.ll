; gpu: gfx900 gfx1100
; Each lane hashes its path through a cycle with several entries. No branch has equal successors.

; [test]
; kernel_name: k
; global_size: 8 1 1
; local_size: 8 1 1
; arg_out: 0 buffer uint[8] 3261365240 2776257042 821602982 2706102685 3220753583 3430205584 2605137370 3665250124

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %seed = mul i32 %id, 1640531527
  br label %b0

b0:
  %h.in0 = phi i32 [ %seed, %entry ]
  %n.in0 = phi i32 [ 0, %entry ]
  %m0 = mul i32 %h.in0, 1664525
  %h0 = add i32 %m0, 1013904223
  %n0 = add i32 %n.in0, 1
  %left0 = sub i32 %n0, 24
  %both0 = and i32 %left0, %h0
  %c0 = icmp sgt i32 %both0, -1
  br i1 %c0, label %b1, label %b3

b1:
  %h.in1 = phi i32 [ %h0, %b0 ], [ %h2, %b2 ]
  %n.in1 = phi i32 [ %n0, %b0 ], [ %n2, %b2 ]
  %m1 = mul i32 %h.in1, 1664525
  %h1 = add i32 %m1, 1013904224
  %n1 = add i32 %n.in1, 1
  %left1 = sub i32 %n1, 24
  %both1 = and i32 %left1, %h1
  %c1 = icmp sgt i32 %both1, -1
  br i1 %c1, label %b2, label %b5

b2:
  %h.in2 = phi i32 [ %h1, %b1 ], [ %h3, %b3 ], [ %h4, %b4 ]
  %n.in2 = phi i32 [ %n1, %b1 ], [ %n3, %b3 ], [ %n4, %b4 ]
  %m2 = mul i32 %h.in2, 1664525
  %h2 = add i32 %m2, 1013904225
  %n2 = add i32 %n.in2, 1
  %left2 = sub i32 %n2, 24
  %both2 = and i32 %left2, %h2
  %c2 = icmp slt i32 %both2, 0
  br i1 %c2, label %b1, label %b4

b3:
  %h.in3 = phi i32 [ %h0, %b0 ]
  %n.in3 = phi i32 [ %n0, %b0 ]
  %m3 = mul i32 %h.in3, 1664525
  %h3 = add i32 %m3, 1013904226
  %n3 = add i32 %n.in3, 1
  %left3 = sub i32 %n3, 24
  %both3 = and i32 %left3, %h3
  %c3 = icmp slt i32 %both3, 0
  br i1 %c3, label %b2, label %b4

b4:
  %h.in4 = phi i32 [ %h2, %b2 ], [ %h3, %b3 ]
  %n.in4 = phi i32 [ %n2, %b2 ], [ %n3, %b3 ]
  %m4 = mul i32 %h.in4, 1664525
  %h4 = add i32 %m4, 1013904227
  %n4 = add i32 %n.in4, 1
  %left4 = sub i32 %n4, 24
  %both4 = and i32 %left4, %h4
  %c4 = icmp sgt i32 %both4, -1
  br i1 %c4, label %b5, label %b2

b5:
  %h.in5 = phi i32 [ %h1, %b1 ], [ %h4, %b4 ]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %h.in5, ptr addrspace(1) %p
  ret void
}
