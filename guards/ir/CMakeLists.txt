target_sources(wavesel-core PRIVATE
  Allocas.cpp
  Bitcasts.cpp
  Division.cpp
  FatPointers.cpp
  FloatAtomics.cpp
  Irreducible.cpp
  LoopHeaders.cpp
  Multisample.cpp
  Phis.cpp
  Reduction.cpp
  Structurizer.cpp
)
