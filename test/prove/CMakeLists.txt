# The proofs, and the tests that keep them honest.

find_program(WAVESEL_CLANGXX clang++ HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)

# Gives IR without calls, loops, vectors or memory, in which undefined behaviour is a trap.
set(flatten ${WAVESEL_CLANGXX} -std=c++20 -S -emit-llvm -O2 -DNDEBUG -fno-exceptions
  -fno-vectorize -fno-slp-vectorize -fno-jump-tables
  -mllvm -inline-threshold=100000 -mllvm -inline-cold-callsite-threshold=100000
  -fsanitize=shift,signed-integer-overflow,integer-divide-by-zero,builtin -fsanitize-trap=all
  -I${PROJECT_SOURCE_DIR} -isystem ${PROJECT_BINARY_DIR} -isystem ${LLVM_INCLUDE_DIRS}
  ${CMAKE_CURRENT_SOURCE_DIR}/Transfers.cpp)
set(transfers ${CMAKE_CURRENT_BINARY_DIR}/Transfers.ll)
add_custom_command(OUTPUT ${transfers} COMMAND ${flatten} -MD -MF ${transfers}.d -o ${transfers}
  DEPENDS Transfers.cpp wavesel-target-tables DEPFILE ${transfers}.d VERBATIM)
# Never built: it tells clang-tidy how to read the file.
add_library(wavesel-prove-transfers OBJECT EXCLUDE_FROM_ALL Transfers.cpp)
target_link_libraries(wavesel-prove-transfers PRIVATE wavesel-options)

add_executable(wavesel-prove-dump
  Dump.cpp
  Patterns.cpp
  Rows.cpp
  ${transfers}
)
target_link_libraries(wavesel-prove-dump PRIVATE wavesel-core)
target_compile_definitions(wavesel-prove-dump PRIVATE TRANSFERS_PATH="${transfers}")
# It runs for a moment, so optimizing it would only slow the build.
target_compile_options(wavesel-prove-dump PRIVATE -O0)

# The scripts name Debian's Python themselves, as python3-z3 serves no other.
add_test(NAME prove
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/prove --dump=$<TARGET_FILE:wavesel-prove-dump>)
add_test(NAME prove-itself
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-prover $<TARGET_FILE:wavesel-prove-dump> ${flatten})

set(check_meanings ${CMAKE_CURRENT_SOURCE_DIR}/check-meanings --llc=${LLVM_TOOLS_BINARY_DIR}/llc
  --sim=$<TARGET_FILE:wavesel-sim>)
add_test(NAME prove-meanings COMMAND ${check_meanings})
add_test(NAME prove-meanings-can-fail
  COMMAND sh -c [["$@"; echo "exit $?"]] sh ${check_meanings} --only=V_BFE_U32
          --swap V_BFE_U32 V_BFE_I32)
set_tests_properties(prove-meanings-can-fail PROPERTIES
  PASS_REGULAR_EXPRESSION "V_BFE_U32 .* values differ.*exit 1\n$")

add_test(NAME coverage-patterns
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-patterns --dump=$<TARGET_FILE:wavesel-prove-dump>
          --llc=${LLVM_TOOLS_BINARY_DIR}/llc --plugin=$<TARGET_FILE:wavesel-checked>
          --sim=$<TARGET_FILE:wavesel-sim>)
