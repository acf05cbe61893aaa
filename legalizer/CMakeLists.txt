target_sources(wavesel-core PRIVATE
  Builder.cpp Conversion.cpp DeadCode.cpp Division.cpp Elementwise.cpp Float.cpp FloatDivision.cpp
  Integer.cpp Intrinsic.cpp Legalizer.cpp Memory.cpp Prepare.cpp Simplify.cpp Transcendental.cpp Values.cpp
  Vector.cpp WideInteger.cpp)
