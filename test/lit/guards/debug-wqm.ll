; Debug values in a row, where lanes are switched, neither crash si-wqm nor change its code.
; DEFINE: %{code} = grep -E '^[[:space:]]+[a-z]+_'
; RUN: %{wavesel} -mcpu=gfx900 < %s | %{code} > %t
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=debugify -S < %s | sed '/#dbg_value/p' \
; RUN:   | %{wavesel} -mcpu=gfx900 | %{code} | diff %t -

define void @f(ptr addrspace(1) %out, i32 %x) {
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 0)
  %sum = add i32 %all, 5
  %result = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %sum)
  store i32 %result, ptr addrspace(1) %out
  ret void
}
