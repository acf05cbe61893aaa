# The simulator: a library for the tests and the benchmark, and wavesel-sim around it.

add_library(wavesel-simulator STATIC
  Simulator.cpp
  isa/Addressing.cpp
  isa/Atomics.cpp
  isa/Compares.cpp
  isa/Control.cpp
  isa/Conversions.cpp
  isa/Counters.cpp
  isa/CrossLane.cpp
  isa/Decoder.cpp
  isa/Disassembler.cpp
  isa/Division.cpp
  isa/DotProducts.cpp
  isa/Dpp.cpp
  isa/Exports.cpp
  isa/FirstEncoding.cpp
  isa/FormatAccesses.cpp
  isa/Half.cpp
  isa/ImageAddress.cpp
  isa/Images.cpp
  isa/InstructionSet.cpp
  isa/Interpolation.cpp
  isa/LoadsAndStores.cpp
  isa/MatrixLayout.cpp
  isa/MatrixProducts.cpp
  isa/Packed.cpp
  isa/QuadDifferences.cpp
  isa/RayTracing.cpp
  isa/RelativeMoves.cpp
  isa/ScalarAlu.cpp
  isa/ScalarFloat.cpp
  isa/ScalarLoads.cpp
  isa/Syntax.cpp
  isa/Texels.cpp
  isa/Trace.cpp
  isa/VectorBinding.cpp
  isa/VectorFloat.cpp
  isa/VectorInteger.cpp
  isa/VectorOperation.cpp
  machine/CodeObject.cpp
  machine/Dispatch.cpp
  machine/Garbage.cpp
  machine/Gpu.cpp
  machine/Layout.cpp
  machine/Memory.cpp
  machine/Metadata.cpp
  machine/Scheduler.cpp
  machine/Sequencer.cpp
  machine/Shader.cpp
  machine/Wave.cpp
  machine/WaveStart.cpp
  testfile/ArgumentLine.cpp
  testfile/TestFile.cpp
  testfile/TestRunner.cpp
  testfile/Values.cpp
)
target_link_libraries(wavesel-simulator PUBLIC wavesel-options)
# The host must round exactly where an instruction's row says that it does.
target_compile_options(wavesel-simulator PRIVATE -ffp-contract=off -fno-math-errno)
guide_fuzzer(wavesel-simulator machine/CodeObject.cpp machine/Layout.cpp machine/Metadata.cpp
  testfile/ArgumentLine.cpp testfile/TestFile.cpp testfile/Values.cpp)

add_executable(wavesel-sim main.cpp)
target_link_libraries(wavesel-sim PRIVATE wavesel-simulator)

add_subdirectory(unit)
