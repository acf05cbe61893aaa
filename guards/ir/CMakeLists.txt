target_sources(wavesel-core PRIVATE
  Division.cpp
  Phis.cpp
  Reduction.cpp
  Structurizer.cpp
)
