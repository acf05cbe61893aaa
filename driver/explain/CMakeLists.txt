add_executable(wavesel-explain
  Compile.cpp
  Input.cpp
  Json.cpp
  Query.cpp
  Sources.cpp
  Text.cpp
  main.cpp
)
target_link_libraries(wavesel-explain PRIVATE wavesel-core)
# The time goes to LLVM, so this is built for a short build instead.
target_compile_options(wavesel-explain PRIVATE -O1)
