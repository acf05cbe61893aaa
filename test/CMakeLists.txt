add_subdirectory(sim)
add_subdirectory(oracle)
add_subdirectory(unit)
add_subdirectory(lit)
