# Every selection rule and row is executed, with a checked result, on some GPU that has it.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME coverage-rules
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/report-rules
          --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel>
          --sim=$<TARGET_FILE:wavesel-sim> --diff=$<TARGET_FILE:wavesel-diff>
          --intrinsics=$<TARGET_FILE:wavesel-intrinsics>)
