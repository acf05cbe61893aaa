target_sources(wavesel-core PRIVATE
  AsmEdges.cpp
  Debug.cpp
  Dpp.cpp
  FrameIndices.cpp
  Masks.cpp
  Replay.cpp
  Sdwa.cpp
)
