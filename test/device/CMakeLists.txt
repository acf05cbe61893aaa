# wavesel-bench --device, against a stand-in for the HIP runtime.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_library(wavesel-hip-stand-in MODULE StandIn.cpp)
target_link_libraries(wavesel-hip-stand-in PRIVATE wavesel-simulator)
target_compile_options(wavesel-hip-stand-in PRIVATE -O1)

add_test(NAME bench-device COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_device.py)
set_property(TEST bench-device PROPERTY ENVIRONMENT
  BENCH=$<TARGET_FILE:wavesel-bench>
  STAND_IN=$<TARGET_FILE:wavesel-hip-stand-in>
)
