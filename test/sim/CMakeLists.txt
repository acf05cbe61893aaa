# The simulator's own tests. Their kernels are compiled by LLVM alone, not by wavesel.

find_package(GTest REQUIRED)

add_executable(wavesel-sim-tests
  BanksTest.cpp
  CommandTest.cpp
  CooperationTest.cpp
  InstructionTest.cpp
  LaunchTest.cpp
  MatrixTest.cpp
  RoughTest.cpp
  ShaderTest.cpp
  SimulatorTest.cpp
  TestFileTest.cpp
  TimeTest.cpp
  Toolchain.cpp
)
target_link_libraries(wavesel-sim-tests PRIVATE wavesel-simulator GTest::gtest_main)
target_precompile_headers(wavesel-sim-tests PRIVATE
  <gtest/gtest.h> <llvm/Support/FormatVariadic.h>)
add_dependencies(wavesel-sim-tests wavesel-sim)

find_program(WAVESEL_SIM_LLC llc HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_program(WAVESEL_SIM_LLD NAMES ld.lld HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
target_compile_definitions(wavesel-sim-tests PRIVATE
  LLC_PATH="${WAVESEL_SIM_LLC}"
  LLD_PATH="${WAVESEL_SIM_LLD}"
  SIMULATOR_PATH="$<TARGET_FILE:wavesel-sim>"
)

add_test(NAME simulator COMMAND wavesel-sim-tests)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME simulator-strictness
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-strictness ${LLVM_TOOLS_BINARY_DIR}
          $<TARGET_FILE:wavesel-sim>)
