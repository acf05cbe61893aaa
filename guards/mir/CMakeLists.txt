target_sources(wavesel-core PRIVATE
  Debug.cpp
  Dpp.cpp
  FrameIndices.cpp
  Masks.cpp
  Replay.cpp
  Sdwa.cpp
)
