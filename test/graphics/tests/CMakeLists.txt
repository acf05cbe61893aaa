# Seeded samples of both checkers, and proof that each can fail.

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(wave64 -mattr=+wavefrontsize64 --pal)
set(seed 1)
foreach(gpu gfx900 gfx1030 gfx1100 gfx1200)
  add_test(NAME shader-diff-${gpu} COMMAND wavesel-shader-diff --gpu=${gpu} ${here}/shaders.ll)
  add_test(NAME intrinsics-${gpu} COMMAND wavesel-intrinsics --gpu=${gpu} --percent=25 --seed=${seed})
  if(NOT gpu STREQUAL gfx900)
    add_test(NAME intrinsics-${gpu}-wave64
      COMMAND wavesel-intrinsics --gpu=${gpu} ${wave64} --percent=15 --seed=1${seed})
  endif()
  math(EXPR seed "${seed} + 1")
endforeach()
add_test(NAME shader-diff-driver COMMAND wavesel-shader-diff --gpu=gfx1100 ${here}/driver.ll)
add_test(NAME shader-diff-lean
  COMMAND wavesel-shader-diff --gpu=gfx1100 -wavesel-pipeline=lean ${here}/shaders.ll)
add_test(NAME intrinsics-lean
  COMMAND wavesel-intrinsics --gpu=gfx1030 -wavesel-pipeline=lean --percent=10 --seed=7)
add_test(NAME intrinsics-O0
  COMMAND wavesel-intrinsics --gpu=gfx1100 -O0 --only=image.sample.* --percent=15)
foreach(gpu gfx90a gfx942)
  add_test(NAME intrinsics-${gpu}
    COMMAND wavesel-intrinsics --gpu=${gpu} --only=.*buffer.* --percent=40)
endforeach()

# The tested code is the DAG's own, with one thing changed in its text.
function(expect_caught name output tool replace with)
  expect_failure(${name} 1 "${output}" ${tool} --gpu=gfx1100 --selector=dag
    "--replace=${replace}" "--with=${with}" ${ARGN})
endfunction()

expect_caught(shader-diff-finds-lost-wqm "pixel, seed .*DIFFERS: the DAG has export"
  wavesel-shader-diff "s_wqm_b32" "s_mov_b32" ${here}/shaders.ll)
expect_caught(shader-diff-finds-a-store "sum, seed .*DIFFERS: the DAG has store"
  wavesel-shader-diff "buffer_store_b32" "buffer_store_b8" ${here}/shaders.ll)
expect_caught(shader-diff-finds-a-return "part, seed .*DIFFERS: the DAG has returned SGPR"
  wavesel-shader-diff "s_xor_b32" "s_nor_b32" ${here}/shaders.ll)
expect_caught(shader-diff-finds-an-active-lane "DIFFERS: the DAG has store"
  wavesel-shader-diff "v_not_b32" "v_bfrev_b32" ${here}/inactive.ll)
add_test(NAME shader-diff-ignores-an-inactive-lane COMMAND wavesel-shader-diff --gpu=gfx1100
  --selector=dag "--replace=v20, 1" "--with=v20, 2" ${here}/inactive.ll)
set_tests_properties(shader-diff-ignores-an-inactive-lane PROPERTIES
  PASS_REGULAR_EXPRESSION " 0 differ. 0 files failed, 1 were made exact")
expect_failure(shader-diff-needs-coverage 1 "\n0.0% of the shaders"
  wavesel-shader-diff --selector=dag --patience=1 ${here}/endless.ll)

expect_caught(intrinsics-find-bad-assembly "FAILS: does not assemble"
  wavesel-intrinsics "buffer_load_b32" "buffer_load_b33" --only=raw.buffer.load --rounds=2)
expect_caught(intrinsics-find-a-lost-policy "FAILS: the DAG's cache policy"
  wavesel-intrinsics " slc" "" --only=raw.buffer.store --rounds=2)
expect_caught(intrinsics-find-a-lost-offset "FAILS: the DAG has"
  wavesel-intrinsics " offen offset:[0-9]+" " offen" --only=raw.tbuffer.load --rounds=4)
expect_caught(intrinsics-find-a-short-waterfall "FAILS: the DAG has"
  wavesel-intrinsics "s_cbranch_execnz.*" "" --only=image.load.2d --rounds=4)
expect_caught(intrinsics-find-lost-wqm "FAILS: the DAG has"
  wavesel-intrinsics "s_wqm_b32" "s_mov_b32" --only=image.sample.2d --rounds=8)
expect_failure(intrinsics-survive-a-fatal-error 1 "FAILS: the DAG fails too, but: .*[1-4] fail"
  wavesel-intrinsics --gpu=gfx900 --selector=dag --only=permlane16.var)
expect_failure(intrinsics-refuse-no-cases 2 "no case" wavesel-intrinsics --only=none)
# The DAG's texel lands on the last of five address registers.
expect_failure(intrinsics-see-a-whole-address 1 "inconclusive: the DAG's waterfall loop overwrites"
  wavesel-intrinsics --gpu=gfx900 --only=image.sample.c.b.3d --case=16)
# The DAG crashes on this load as it is written.
add_test(NAME intrinsics-compare-halves-with-a-status
  COMMAND wavesel-intrinsics --gpu=gfx900 --only=struct.ptr.buffer.load.format --case=70)
