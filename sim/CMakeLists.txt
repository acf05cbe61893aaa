# The simulator: a library for the tests and the benchmark, and wavesel-sim around it.

add_library(wavesel-simulator STATIC
  Simulator.cpp
  isa/Half.cpp
  isa/InstructionSet.cpp
  isa/decode/Banks.cpp
  isa/decode/Decoder.cpp
  isa/decode/Disassembler.cpp
  isa/decode/FirstEncoding.cpp
  isa/decode/Syntax.cpp
  isa/decode/Trace.cpp
  isa/graphics/Exports.cpp
  isa/graphics/ImageAddress.cpp
  isa/graphics/Images.cpp
  isa/graphics/Interpolation.cpp
  isa/graphics/RayTracing.cpp
  isa/graphics/Texels.cpp
  isa/lanes/CrossLane.cpp
  isa/lanes/Dpp.cpp
  isa/lanes/MatrixLayout.cpp
  isa/lanes/MatrixOperand.cpp
  isa/lanes/MatrixProducts.cpp
  isa/lanes/RelativeMoves.cpp
  isa/memory/Addressing.cpp
  isa/memory/Atomics.cpp
  isa/memory/Counters.cpp
  isa/memory/FormatAccesses.cpp
  isa/memory/LoadsAndStores.cpp
  isa/memory/ScalarLoads.cpp
  isa/memory/TransposedLoads.cpp
  isa/scalar/Barriers.cpp
  isa/scalar/Control.cpp
  isa/scalar/ScalarAlu.cpp
  isa/scalar/ScalarFloat.cpp
  isa/vector/Bfloats.cpp
  isa/vector/Compares.cpp
  isa/vector/Conversions.cpp
  isa/vector/Division.cpp
  isa/vector/DotProducts.cpp
  isa/vector/Packed.cpp
  isa/vector/QuadDifferences.cpp
  isa/vector/SmallFloats.cpp
  isa/vector/VectorBinding.cpp
  isa/vector/VectorFloat.cpp
  isa/vector/VectorInteger.cpp
  isa/vector/VectorOperation.cpp
  machine/CodeObject.cpp
  machine/Garbage.cpp
  machine/Gpu.cpp
  machine/Layout.cpp
  machine/Memory.cpp
  machine/Metadata.cpp
  machine/ScalarCache.cpp
  machine/Wave.cpp
  machine/launch/Dispatch.cpp
  machine/launch/Scheduler.cpp
  machine/launch/Sequencer.cpp
  machine/launch/Shader.cpp
  machine/launch/WaveStart.cpp
  strict/Calls.cpp
  strict/Encodings.cpp
  strict/Errata.cpp
  strict/Footprint.cpp
  strict/Waits.cpp
  strict/hazards/Gcn.cpp
  strict/hazards/Hazards.cpp
  strict/hazards/Matrix.cpp
  strict/hazards/Rdna.cpp
  testfile/ArgumentLine.cpp
  testfile/TestFile.cpp
  testfile/TestRunner.cpp
  testfile/Values.cpp
  time/ComputeUnit.cpp
  time/Costs.cpp
  time/ModelledTime.cpp
  time/Occupancy.cpp
  time/Parameters.cpp
  time/Recording.cpp
  time/Traffic.cpp
)
target_link_libraries(wavesel-simulator PUBLIC wavesel-options)
target_precompile_headers(wavesel-simulator PRIVATE
  <cmath> <llvm/ADT/DenseMap.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h>
  <llvm/Support/Error.h> <llvm/Support/FormatVariadic.h>)
# The host must round exactly where an instruction's row says that it does.
target_compile_options(wavesel-simulator PRIVATE -ffp-contract=off -fno-math-errno)
guide_fuzzer(wavesel-simulator machine/CodeObject.cpp machine/Layout.cpp machine/Metadata.cpp
  testfile/ArgumentLine.cpp testfile/TestFile.cpp testfile/Values.cpp)

add_executable(wavesel-sim main.cpp)
target_link_libraries(wavesel-sim PRIVATE wavesel-simulator)
install(TARGETS wavesel-sim)

# Seeded launches of a kernel that comes with no test.
add_library(wavesel-trials STATIC trials/LaunchNotes.cpp trials/Trial.cpp trials/Usage.cpp)
target_link_libraries(wavesel-trials PUBLIC wavesel-simulator)
