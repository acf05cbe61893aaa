# The walk over intrinsics, a seeded sample of it, and proof that it can fail.

add_executable(wavesel-walk Case.cpp Hints.cpp Runner.cpp Signatures.cpp Table.cpp main.cpp)
target_link_libraries(wavesel-walk PRIVATE wavesel-graphics wavesel-core-checked)
target_precompile_headers(wavesel-walk PRIVATE <llvm/IR/IRBuilder.h>)
# The time goes to LLVM, so this is built for a short build instead.
target_compile_options(wavesel-walk PRIVATE -O1)

add_test(NAME walk-O2 COMMAND wavesel-walk --percent=0.2)
add_test(NAME walk-O0 COMMAND wavesel-walk --percent=0.1 --seed=2 -O0)

add_test(NAME walk-values COMMAND sh -c [[rm -rf kept && mkdir kept &&
    "$0" --gpu=gfx900 --only=fmed3 --rounds=2 --keep=kept &&
    "$1" --gpu=gfx900 --patience=4 kept]]
  $<TARGET_FILE:wavesel-walk> $<TARGET_FILE:wavesel-diff>)

expect_failure(walk-finds-what-only-the-dag-compiles 1 "MISSING perm/0 on gfx942"
  wavesel-walk --gpu=gfx942 --only=perm --rounds=1 -wavesel-disable-rule=no-such-rule)
add_test(NAME walk-tells-a-fold COMMAND wavesel-walk --gpu=gfx1200 --only=fmad.ftz --rounds=3 --verbose)
set_tests_properties(walk-tells-a-fold PROPERTIES
  PASS_REGULAR_EXPRESSION "refused fmad.ftz.f32/1 .*folded fmad.ftz.f32/2 .* 0 are missing")
expect_failure(walk-finds-a-crash 1 "BROKEN mov.dpp.i128/0 on gfx1100: Do not know"
  wavesel-walk --gpu=gfx1100 --only=mov.dpp --rounds=1 --selector=dag)
expect_failure(walk-refuses-no-cases 2 "no case" wavesel-walk --gpu=gfx942 --only=none)
expect_failure(walk-refuses-an-unknown-gpu 2 "cannot simulate" wavesel-walk --gpu=gfx900,gfx600)
