target_sources(wavesel-core PRIVATE
  Address.cpp Atomic.cpp BitFolds.cpp Branch.cpp Condition.cpp Emitter.cpp Float.cpp Integer.cpp
  IntegerFolds.cpp Lane.cpp Layout.cpp Memory.cpp Moves.cpp OperandFolds.cpp RuleBook.cpp
  Select.cpp Selector.cpp Ternary.cpp)
