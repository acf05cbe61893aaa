# The public API, through the shared library alone, and the refusals that every way in shares.

find_package(GTest REQUIRED)

add_executable(wavesel-api-test CompilerTest.cpp RefusalTest.cpp)
target_link_libraries(wavesel-api-test PRIVATE wavesel wavesel-options GTest::gmock_main)
target_compile_options(wavesel-api-test PRIVATE -O0)
set_property(SOURCE RefusalTest.cpp PROPERTY COMPILE_DEFINITIONS
  CASES="${PROJECT_SOURCE_DIR}/test/cases/refused"
  EXPLAIN="$<TARGET_FILE:wavesel-explain>"
  PLUGIN="$<TARGET_FILE:wavesel>"
  TOOLS="${LLVM_TOOLS_BINARY_DIR}"
)

add_test(NAME api COMMAND wavesel-api-test --gtest_filter=-Endurance*:Refused*)
add_test(NAME api-endurance COMMAND wavesel-api-test --gtest_filter=Endurance*)
add_test(NAME refused COMMAND wavesel-api-test --gtest_filter=Refused*)
