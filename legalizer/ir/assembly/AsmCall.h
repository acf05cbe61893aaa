// A call of inline assembly, taken apart into operands that can be rewritten.

#ifndef WAVESEL_LEGALIZER_IR_ASSEMBLY_ASMCALL_H
#define WAVESEL_LEGALIZER_IR_ASSEMBLY_ASMCALL_H

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

namespace wavesel {

struct AsmOperand {
  std::string Prefix, Code; ///< The two parts of the constraint, such as `=&` and `v`.
  llvm::Value *Argument = nullptr;
  llvm::Type *Result = nullptr;
  llvm::Type *Wanted = nullptr; ///< What the old call's users take the result for.
  llvm::AttributeSet Attributes = {};
  llvm::Value *StoredTo = nullptr; ///< Where an output goes that was indirect.
  bool IsLaneMask = false;         ///< The result has a bit for each lane.

  bool has(char Modifier) const { return llvm::is_contained(Prefix, Modifier); }
  /// Null for a clobber or a label.
  llvm::Type *type() const { return Argument ? Argument->getType() : Result; }
};

class AsmCall {
public:
  explicit AsmCall(llvm::CallBase &Old);

  llvm::CallBase &Old;
  const llvm::InlineAsm &Asm = *llvm::cast<llvm::InlineAsm>(Old.getCalledOperand());
  const llvm::DataLayout &Layout = Old.getDataLayout();
  llvm::IRBuilder<> B{&Old};
  std::string Text = Asm.getAsmString().str();
  llvm::SmallVector<AsmOperand, 4> Operands;
  bool Changed = false;

  unsigned bitsOf(llvm::Type *Ty) const { return Layout.getTypeSizeInBits(Ty); }
  /// The output whose register the input \p O shares, if any.
  AsmOperand *tiedOutput(const AsmOperand &O);

  void change(AsmOperand &O, std::string Code) {
    O.Code = std::move(Code);
    Changed = true;
  }
  /// Turns an output through a pointer into a result and a store, unless it is in memory.
  void makeDirect(AsmOperand &O);
  /// The low bits of \p V as \p To. An aggregate's lie as they do in memory.
  llvm::Value *convert(llvm::Value *V, llvm::Type *To);

  /// Makes the new call, and gives the old one's users its results. Returns the last of those.
  llvm::Value *rebuild();
  /// Replaces the old call if anything has changed, and returns whether it has.
  bool finish();

private:
  llvm::Value *toBits(llvm::Value *V);
  llvm::Value *fromBits(llvm::Value *Bits, llvm::Type *To);
};

} // namespace wavesel

#endif
