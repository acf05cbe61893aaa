// What an intrinsic's signature does not say: which overloads and immediates have a meaning.

#ifndef WAVESEL_TEST_WALK_HINTS_H
#define WAVESEL_TEST_WALK_HINTS_H

#include "llvm/ADT/StringRef.h"

namespace wavesel::walk {

/// A list has a word for each position, and "x|y" offers either. Types are spelt as in an
/// intrinsic's name, and "*" is every type that the signature allows. "..." is a word
/// of 32 bits for each position that the list leaves out.
struct Hint {
  /// A pattern for the whole name, without "llvm." and "amdgcn.".
  llvm::StringLiteral Names;
  /// Lists of the overloaded types, with commas between them.
  llvm::StringLiteral Overloads = "";
  /// A list of the immediate operands.
  llvm::StringLiteral Immediates = "";
  /// Where the GPU lacks it, the DAG emits another instruction that has the same name.
  bool HasNamesake = false;
};

/// The first row that matches; it may say nothing.
const Hint &findHint(llvm::StringRef Name);

} // namespace wavesel::walk

#endif
