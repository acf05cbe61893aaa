# A quick refusal in words past each limit of docs/hardening.md.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME limits COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_limits.py)
set_property(TEST limits PROPERTY ENVIRONMENT
  BENCH=$<TARGET_FILE:wavesel-bench>
  EXPLAIN=$<TARGET_FILE:wavesel-explain>
  LLC=${LLVM_TOOLS_BINARY_DIR}/llc
  PLUGIN=$<TARGET_FILE:wavesel>
  SANITIZED=$<BOOL:${WAVESEL_SANITIZE}>
  SIMULATOR=$<TARGET_FILE:wavesel-sim>
)
