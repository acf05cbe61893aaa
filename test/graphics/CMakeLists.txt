# The checkers for shaders and for buffer, image and graphics intrinsics.

add_library(wavesel-graphics STATIC Assembler.cpp Judge.cpp Toolchain.cpp)
target_link_libraries(wavesel-graphics PUBLIC wavesel-oracle)

add_executable(wavesel-shader-diff shaders/Inputs.cpp shaders/main.cpp)
add_executable(wavesel-intrinsics
  intrinsics/Buffers.cpp
  intrinsics/Catalogue.cpp
  intrinsics/Checker.cpp
  intrinsics/HalfStatuses.cpp
  intrinsics/Images.cpp
  intrinsics/Patterns.cpp
  intrinsics/ScalarOffsets.cpp
  intrinsics/Writer.cpp
  intrinsics/main.cpp
)
foreach(tool wavesel-shader-diff wavesel-intrinsics)
  target_link_libraries(${tool} PRIVATE wavesel-graphics wavesel-core-checked)
  # The time goes to LLVM and the simulator, so these are built for a short build instead.
  target_compile_options(${tool} PRIVATE -O1)
endforeach()
target_precompile_headers(wavesel-intrinsics PRIVATE
  <llvm/IR/IRBuilder.h> <llvm/Support/FormatVariadic.h>)

add_subdirectory(tests)
