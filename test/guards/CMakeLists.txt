# Each guard's reproducer holds with the guard, and goes wrong without it.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_executable(wavesel-list-guards ListGuards.cpp)
target_link_libraries(wavesel-list-guards PRIVATE wavesel-core)

add_test(NAME guards
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-guards
          --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel>
          --sim=$<TARGET_FILE:wavesel-sim> --fuzz=$<TARGET_FILE:wavesel-fuzz>
          --table=$<TARGET_FILE:wavesel-list-guards>)

# No way through random control flow lacks a wait.
set(check_ways Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/check-ways
    --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel-checked> --seed=1 --count=600)
foreach(gpu gfx900 gfx908 gfx90a gfx942 gfx950 gfx1010 gfx1100 gfx1200 gfx1250)
  add_test(NAME ways-${gpu} COMMAND ${check_ways} --gpu=${gpu})
endforeach()
add_test(NAME ways-gfx1100-wave64 COMMAND ${check_ways} --gpu=gfx1100 --wave=64)

# Without a guard, some of those functions do. The count is matched, since a crash exits with 1 too.
function(add_ways_test_without guard)
  add_test(NAME ways-without-${guard}
    COMMAND ${check_ways} --without=wavesel-guard-${guard} ${ARGN})
  set_tests_properties(ways-without-${guard} PROPERTIES
    PASS_REGULAR_EXPRESSION "\n[1-9][0-9]* of [0-9]+ functions lack a wait")
endfunction()
add_ways_test_without(predecessors --gpu=gfx900)
add_ways_test_without(shortest-ways --gpu=gfx942)
add_ways_test_without(counted-ways --gpu=gfx1100 --wave=64)
