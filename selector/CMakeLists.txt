target_sources(wavesel-core PRIVATE
  Address.cpp Atomic.cpp BitFolds.cpp Branch.cpp Buffer.cpp Condition.cpp Emitter.cpp Float.cpp
  Graphics.cpp Image.cpp Integer.cpp
  IntegerFolds.cpp Lane.cpp Layout.cpp Memory.cpp Moves.cpp OperandFolds.cpp RuleBook.cpp
  Select.cpp Selector.cpp Ternary.cpp)
