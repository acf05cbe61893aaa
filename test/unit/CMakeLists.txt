# Unit tests of the analyses and tables that the stages share.

find_package(GTest REQUIRED)
find_program(WAVESEL_LLVM_MC llvm-mc HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)

add_executable(wavesel-unit-tests
  AllocationTest.cpp
  BusyWordsTest.cpp
  DivergenceTest.cpp
  FingerprintTest.cpp
  KnownBitsTest.cpp
  OperationsTest.cpp
  RandomControlFlow.cpp
  RulesTest.cpp
  TestTarget.cpp
)
target_link_libraries(wavesel-unit-tests PRIVATE wavesel-core-checked GTest::gtest_main)
target_precompile_headers(wavesel-unit-tests PRIVATE
  <gtest/gtest.h> <llvm/CodeGen/MachineFunctionPass.h> <llvm/CodeGen/MachineInstrBuilder.h>
  <llvm/CodeGen/TargetInstrInfo.h> <llvm/IR/Module.h> <llvm/Target/TargetMachine.h>)
target_compile_definitions(wavesel-unit-tests PRIVATE LLVM_MC_PATH="${WAVESEL_LLVM_MC}")
# The time goes into LLVM's library, so optimizing the tests would only slow the build.
target_compile_options(wavesel-unit-tests PRIVATE -O0)

foreach(suite Allocation BusyWords Divergence Fingerprint KnownBits Operations Rules)
  add_test(NAME unit-${suite} COMMAND wavesel-unit-tests --gtest_filter=${suite}*)
endforeach()
