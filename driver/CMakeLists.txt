target_sources(wavesel-core PRIVATE Pipeline.cpp)

add_library(wavesel MODULE Plugin.cpp)
set_target_properties(wavesel PROPERTIES PREFIX "")
target_compile_definitions(wavesel PRIVATE WAVESEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(wavesel PRIVATE wavesel-core)
