target_sources(wavesel-core PRIVATE
  Bfloat.cpp BfloatDisguise.cpp GuardBfloat.cpp
  Buffer.cpp Builder.cpp Conversion.cpp DeadCode.cpp Division.cpp Elementwise.cpp Float.cpp FloatDivision.cpp
  GuardDivision.cpp GuardStructurizer.cpp Image.cpp Integer.cpp Intrinsic.cpp Legalizer.cpp Memory.cpp Prepare.cpp Simplify.cpp Transcendental.cpp Values.cpp
  Vector.cpp WideInteger.cpp)
