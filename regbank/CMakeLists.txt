target_sources(wavesel-core PRIVATE
  Accumulators.cpp
  Divergence.cpp
  LaneMasks.cpp
  Lifting.cpp
  RegBank.cpp
  Repair.cpp
  ValidateFacts.cpp
  ValidateRegions.cpp
  Validator.cpp
  Waterfall.cpp
)
