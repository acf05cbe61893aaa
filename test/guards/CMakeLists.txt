# Each guard's reproducer holds with the guard, and goes wrong without it.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_executable(wavesel-list-guards ListGuards.cpp)
target_link_libraries(wavesel-list-guards PRIVATE wavesel-core)

add_test(NAME guards
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-guards
          --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel>
          --sim=$<TARGET_FILE:wavesel-sim> --fuzz=$<TARGET_FILE:wavesel-fuzz>
          --table=$<TARGET_FILE:wavesel-list-guards>)
