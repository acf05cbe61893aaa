target_sources(wavesel-core PRIVATE
  Acquires.cpp
  Allocas.cpp
  Bitcasts.cpp
  Division.cpp
  FatPointers.cpp
  FloatAtomics.cpp
  Irreducible.cpp
  LocalArrays.cpp
  LoopHeaders.cpp
  MaskedIds.cpp
  Multisample.cpp
  Optimizer.cpp
  Phis.cpp
  Reduction.cpp
  Structurizer.cpp
)
