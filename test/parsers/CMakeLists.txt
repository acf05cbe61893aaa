# libFuzzer on the parsers that we wrote. Other builds only give the linter its flags.

add_executable(wavesel-parsers EXCLUDE_FROM_ALL Harnesses.cpp)
target_link_libraries(wavesel-parsers PRIVATE wavesel-simulator wavesel-reports)
target_link_options(wavesel-parsers PRIVATE -fsanitize=fuzzer -static-libsan)
