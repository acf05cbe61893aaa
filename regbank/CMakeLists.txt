target_sources(wavesel-core PRIVATE
  Divergence.cpp LaneMasks.cpp RegBank.cpp Repair.cpp Waterfall.cpp)
