# The public API, through the shared library alone.

find_package(GTest REQUIRED)

add_executable(wavesel-api-test CompilerTest.cpp)
target_link_libraries(wavesel-api-test PRIVATE wavesel wavesel-options GTest::gmock_main)
target_compile_options(wavesel-api-test PRIVATE -O0)

add_test(NAME api COMMAND wavesel-api-test --gtest_filter=-Endurance*)
add_test(NAME api-endurance COMMAND wavesel-api-test --gtest_filter=Endurance*)
