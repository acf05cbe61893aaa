# wavesel-bench, and its tests.

find_package(benchmark REQUIRED)
find_program(WAVESEL_BENCH_LLD NAMES ld.lld HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_program(WAVESEL_BENCH_DIFF diff REQUIRED)

# What reads and prints results.
add_library(wavesel-reports STATIC
  report/DeviceReport.cpp
  report/HtmlReport.cpp
  report/JsonReport.cpp
  report/Losses.cpp
  report/Measurement.cpp
  report/Regressions.cpp
  report/Summary.cpp
  report/Tables.cpp
)
target_link_libraries(wavesel-reports PUBLIC wavesel-options)
target_precompile_headers(wavesel-reports PRIVATE <llvm/Support/JSON.h>)
target_compile_options(wavesel-reports PRIVATE -O1)
guide_fuzzer(wavesel-reports report/DeviceReport.cpp report/JsonReport.cpp report/Measurement.cpp)

add_executable(wavesel-bench
  device/DeviceRunner.cpp
  device/Hip.cpp
  device/TestLaunch.cpp
  main.cpp
  run/Assembly.cpp
  run/AssemblyDiff.cpp
  run/Child.cpp
  run/Compiler.cpp
  run/Inputs.cpp
  run/Latency.cpp
  run/Listing.cpp
  run/Process.cpp
  run/Runner.cpp
  run/SelectionTime.cpp
  run/Simulation.cpp
)
target_link_libraries(wavesel-bench PRIVATE
  wavesel-core wavesel-reports wavesel-trials benchmark::benchmark)
target_precompile_headers(wavesel-bench PRIVATE <llvm/IR/Module.h> <llvm/Support/FormatVariadic.h>)
# What is timed lies in wavesel-core and LLVM, so this code need only be quick to compile.
target_compile_options(wavesel-bench PRIVATE -O1)
target_compile_definitions(wavesel-bench PRIVATE DIFF_PATH="${WAVESEL_BENCH_DIFF}")
set_property(SOURCE device/DeviceRunner.cpp
  PROPERTY COMPILE_DEFINITIONS LLD_PATH="${WAVESEL_BENCH_LLD}")
install(TARGETS wavesel-bench)

if(NOT WAVESEL_TESTS)
  return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME bench COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_bench.py)
set_property(TEST bench PROPERTY ENVIRONMENT
  BENCH=$<TARGET_FILE:wavesel-bench>
  PLUGIN=$<TARGET_FILE:wavesel>
  LLC=${LLVM_TOOLS_BINARY_DIR}/llc
)

add_test(NAME triton-corpus
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/corpus/test_triton.py)

add_subdirectory(kernels)
add_subdirectory(growth)
