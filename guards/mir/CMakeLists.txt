target_sources(wavesel-core PRIVATE
  Debug.cpp
  Dpp.cpp
  Masks.cpp
  Sdwa.cpp
)
