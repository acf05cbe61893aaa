# The checkers that run generated code: against the host, and against the DAG.

add_library(wavesel-oracle STATIC Compiler.cpp Isolation.cpp)
target_link_libraries(wavesel-oracle PUBLIC wavesel-simulator)

add_executable(wavesel-fuzz
  fuzz/Accesses.cpp
  fuzz/Addresses.cpp
  fuzz/Arithmetic.cpp
  fuzz/Calls.cpp
  fuzz/Check.cpp
  fuzz/ControlFlow.cpp
  fuzz/Conversions.cpp
  fuzz/EdgeCases.cpp
  fuzz/Formula.cpp
  fuzz/Generator.cpp
  fuzz/Gotos.cpp
  fuzz/Host.cpp
  fuzz/Lanes.cpp
  fuzz/Lockstep.cpp
  fuzz/Matrices.cpp
  fuzz/MatrixModel.cpp
  fuzz/Program.cpp
  fuzz/Shrinker.cpp
  fuzz/ThirdOperands.cpp
  fuzz/Values.cpp
  fuzz/Vectors.cpp
  fuzz/WaveModel.cpp
  fuzz/main.cpp
)
target_link_libraries(wavesel-fuzz PRIVATE wavesel-oracle wavesel-core)
target_precompile_headers(wavesel-fuzz PRIVATE <llvm/IR/IRBuilder.h> <llvm/IR/Module.h>)
# The time goes to LLVM and the simulator, so these are built for a short build instead.
target_compile_options(wavesel-fuzz PRIVATE -O1)

add_executable(wavesel-diff
  diff/Comparison.cpp
  diff/Exactness.cpp
  diff/ImageTypes.cpp
  diff/main.cpp
)
target_link_libraries(wavesel-diff PRIVATE wavesel-oracle wavesel-trials wavesel-core)

add_subdirectory(tests)
