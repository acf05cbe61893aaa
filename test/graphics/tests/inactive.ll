; The odd lanes read one even lane, which is off and still holds what v20 had before, and one odd.

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @shuffle(ptr addrspace(1) inreg %out, i32 inreg %from) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  call void asm sideeffect "v_mov_b32 v20, 1", "~{v20}"()
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %read, label %done

read:
  %value = call i32 asm sideeffect "v_not_b32 v20, $1", "={v20},v"(i32 %lane)
  %off = and i32 %from, 30
  %on = or i32 %off, 1
  %stale = call i32 @llvm.amdgcn.readlane.i32(i32 %value, i32 %off)
  %fresh = call i32 @llvm.amdgcn.readlane.i32(i32 %value, i32 %on)
  %sum = add i32 %stale, %fresh
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %sum, ptr addrspace(1) %at
  br label %done

done:
  ret void
}
