# The checker that runs random programs against the host, and the tests of it and of wavesel-diff.

add_executable(wavesel-fuzz
  fuzz/Check.cpp
  fuzz/Program.cpp
  fuzz/Promises.cpp
  fuzz/Shrinker.cpp
  fuzz/Tolerance.cpp
  fuzz/host/AsmModel.cpp
  fuzz/host/Bfloats.cpp
  fuzz/host/Descriptors.cpp
  fuzz/host/Host.cpp
  fuzz/host/Layouts.cpp
  fuzz/host/Lockstep.cpp
  fuzz/host/MatrixModel.cpp
  fuzz/host/WaveModel.cpp
  fuzz/main.cpp
  fuzz/write/Accesses.cpp
  fuzz/write/Addresses.cpp
  fuzz/write/Arithmetic.cpp
  fuzz/write/Calls.cpp
  fuzz/write/ControlFlow.cpp
  fuzz/write/Conversions.cpp
  fuzz/write/EdgeCases.cpp
  fuzz/write/Formula.cpp
  fuzz/write/Generator.cpp
  fuzz/write/Gotos.cpp
  fuzz/write/Lanes.cpp
  fuzz/write/Matrices.cpp
  fuzz/write/ThirdOperands.cpp
  fuzz/write/Values.cpp
  fuzz/write/Vectors.cpp
  fuzz/write/topics/Aggregates.cpp
  fuzz/write/topics/Approximations.cpp
  fuzz/write/topics/Assembly.cpp
  fuzz/write/topics/Descriptors.cpp
  fuzz/write/topics/Extremes.cpp
  fuzz/write/topics/Flow.cpp
  fuzz/write/topics/Frames.cpp
  fuzz/write/topics/Launch.cpp
  fuzz/write/topics/Tuples.cpp
  fuzz/write/topics/Waves.cpp
)
target_link_libraries(wavesel-fuzz PRIVATE wavesel-oracle wavesel-core-checked)
target_precompile_headers(wavesel-fuzz PRIVATE <llvm/IR/IRBuilder.h> <llvm/IR/Module.h>)
# The time goes to LLVM and the simulator, so these are built for a short build instead.
target_compile_options(wavesel-fuzz PRIVATE -O1)

add_subdirectory(tests)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME named-registers
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/named-registers
          --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel-checked>
          --sim=$<TARGET_FILE:wavesel-sim> --count=100 -O0 -verify-machineinstrs)
