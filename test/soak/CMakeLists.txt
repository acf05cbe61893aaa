# A moment of the soak, and proof that it can fail.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME soak COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_soak.py)
set_property(TEST soak PROPERTY ENVIRONMENT
  BUILD=${PROJECT_BINARY_DIR} TOOLS=${LLVM_TOOLS_BINARY_DIR})
