target_sources(wavesel-core PRIVATE Guards.cpp)
add_subdirectory(ir)
add_subdirectory(mir)
