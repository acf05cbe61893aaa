# The proofs, and the tests that keep them honest.

add_executable(wavesel-prove-dump
  Dump.cpp
  Rows.cpp
)
target_link_libraries(wavesel-prove-dump PRIVATE wavesel-core)
# It runs for a moment, so optimizing it would only slow the build.
target_compile_options(wavesel-prove-dump PRIVATE -O0)

# The scripts name Debian's Python themselves, as python3-z3 serves no other.
add_test(NAME prove
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/prove --dump=$<TARGET_FILE:wavesel-prove-dump>)
