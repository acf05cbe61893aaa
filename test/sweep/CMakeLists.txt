# Seeded samples of the sweep over ordinary IR and of llvm-stress, and proof that it can fail.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(sweep ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/sweep
          --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel-checked>)
add_test(NAME sweep-O2 COMMAND ${sweep} --gpu=gfx600,gfx942,gfx1100 --percent=0.5)
add_test(NAME sweep-O0 COMMAND ${sweep} --gpu=gfx803,gfx1200 --percent=0.3 --seed=2 -O0)
# Lean leaves out passes that clear oddities away for the DAG.
add_test(NAME sweep-lean COMMAND ${sweep} --gpu=gfx1100 --only=^odd/ -wavesel-pipeline=lean)
add_test(NAME sweep-stress COMMAND ${sweep} --gpu=gfx1030 --stress=50)
add_test(NAME sweep-undefined-condition
  COMMAND ${sweep} --gpu=gfx1100 --seed=810301425 --stress=1 -wavesel-pipeline=lean)
add_test(NAME sweep-all-sgprs-of-gfx6
  COMMAND ${sweep} --gpu=gfx600 "--only=^argument/registers/<128xi1>/divergent")

add_test(NAME sweep-finds-what-only-the-dag-compiles
  COMMAND ${sweep} --only=^odd/lds/$ -wavesel-disable-rule=no-such-rule)
set_tests_properties(sweep-finds-what-only-the-dag-compiles PROPERTIES
  PASS_REGULAR_EXPRESSION "MISSING odd/lds/ on gfx942")

add_test(NAME sweep-conventions
  COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/conventions
          --tools=${LLVM_TOOLS_BINARY_DIR} --build=${PROJECT_BINARY_DIR} --gpu=gfx700,gfx1100
          "--only=/(half|<3 x bfloat>|i65|.i1, half.*)$")
