// Reads which types an intrinsic leaves open, and fills them in.

#include "test/walk/Signatures.h"

#include "sim/trials/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using Descriptor = Intrinsic::IITDescriptor;

namespace wavesel::walk {

constexpr StringLiteral AllTypes =
    "i1|i7|i8|i16|i24|i32|i48|i64|i65|i96|i128|i256|f16|bf16|f32|f64|p0|p1|p3|p4|p5|p8|"
    "v2i1|v2i8|v3i8|v4i8|v8i8|v2i16|v3i16|v4i16|v1i32|v2i32|v3i32|v7i32|v2i64|"
    "v2f16|v3f16|v8f16|v2bf16|v3bf16|v4bf16|v2f32|v5f32|v2f64|v2p1|v3p3";

/// Of a product of several open types, only a sample is tried.
constexpr size_t LargestProduct = 64;
constexpr size_t SampleSize = 8;

static Type *parseType(StringRef Name, LLVMContext &C) {
  unsigned N = 0;
  if (Name.consume_front("v") && !Name.consumeInteger(10, N))
    return FixedVectorType::get(parseType(Name, C), N);
  if (Name == "bf16")
    return Type::getBFloatTy(C);
  to_integer(Name.drop_front(), N);
  if (Name[0] == 'f')
    return N == 16 ? Type::getHalfTy(C) : N == 32 ? Type::getFloatTy(C) : Type::getDoubleTy(C);
  return Name[0] == 'p' ? cast<Type>(PointerType::get(C, N)) : Type::getIntNTy(C, N);
}

static bool allows(Descriptor::ArgKind Kind, Type *Ty) {
  switch (Kind) {
  case Descriptor::AK_AnyInteger:
    return Ty->isIntOrIntVectorTy();
  case Descriptor::AK_AnyFloat:
    return Ty->isFPOrFPVectorTy();
  case Descriptor::AK_AnyVector:
    return Ty->isVectorTy();
  case Descriptor::AK_AnyPointer:
    return Ty->isPointerTy();
  default:
    return true;
  }
}

/// The kind of each overloaded type, or nothing if a case cannot be written.
static std::optional<SmallVector<Descriptor::ArgKind>> openTypes(Intrinsic::ID Id) {
  SmallVector<Descriptor> Table;
  Intrinsic::getIntrinsicInfoTableEntries(Id, Table);
  SmallVector<Descriptor::ArgKind> Kinds;
  for (const Descriptor &D : Table) {
    if (!is_contained({Descriptor::Void, Descriptor::Half, Descriptor::BFloat, Descriptor::Float,
                       Descriptor::Double, Descriptor::Integer, Descriptor::Vector,
                       Descriptor::Pointer, Descriptor::Struct, Descriptor::Argument,
                       Descriptor::SameVecWidthArgument, Descriptor::VecElementArgument},
                      D.Kind))
      return std::nullopt;
    if (D.Kind == Descriptor::Argument && D.getArgumentKind() != Descriptor::AK_MatchType)
      Kinds.push_back(D.getArgumentKind());
  }
  return Kinds;
}

static void addProduct(Signature Base, ArrayRef<Descriptor::ArgKind> Kinds, StringRef List,
                       LLVMContext &C, std::vector<Signature> &Result) {
  SmallVector<SmallVector<StringRef>> Choices;
  size_t Product = 1;
  SmallVector<StringRef> Words;
  List.split(Words, ' ');
  if (const auto *Gap = find(Words, "..."); Gap != Words.end()) {
    const size_t Between = Kinds.size() + 1 - Words.size();
    Words.insert(Words.erase(Gap), Between, "f32|i32");
  }
  Words.resize(Kinds.size());
  for (auto [Kind, Word] : zip(Kinds, Words)) {
    Choices.emplace_back();
    for (StringRef Name : split(Word.empty() || Word == "*" ? StringRef(AllTypes) : Word, '|'))
      if (allows(Kind, parseType(Name, C)))
        Choices.back().push_back(Name);
    Product *= Choices.back().size();
  }
  oracle::Random R(Product);
  bool Sampled = Product > LargestProduct;
  for (size_t Index = 0; Index < (Sampled ? SampleSize : Product); ++Index) {
    Base.Overloads.clear();
    for (size_t Rest = Sampled ? R.below(Product) : Index; ArrayRef<StringRef> Names : Choices) {
      Base.Overloads.push_back(Names[Rest % Names.size()]);
      Rest /= Names.size();
    }
    Result.push_back(Base);
  }
}

StringRef Signature::family() const {
  StringRef Name = Intrinsic::getBaseName(Id);
  Name.consume_front("llvm.");
  Name.consume_front("amdgcn.");
  return Name;
}

std::string Signature::name() const {
  return (family() + (Overloads.empty() ? "" : ".") + join(Overloads, ".")).str();
}

Function *Signature::declare(Module &M) const {
  SmallVector<Type *> Types;
  for (StringRef Name : Overloads)
    Types.push_back(parseType(Name, M.getContext()));
  return Intrinsic::getOrInsertDeclaration(&M, Id, Types);
}

std::vector<Signature> listSignatures(const Regex &Families, SmallVectorImpl<StringRef> &Skipped) {
  LLVMContext C;
  std::vector<Signature> Result;
  for (Intrinsic::ID Id = 1; Id < Intrinsic::num_intrinsics; ++Id) {
    Signature Base{Id, nullptr, {}};
    bool Foreign =
        Intrinsic::isTargetIntrinsic(Id) && !Intrinsic::getBaseName(Id).starts_with("llvm.amdgcn.");
    if (Foreign || !(Families.match(Base.family()) ||
                     Families.match(Intrinsic::getBaseName(Id).drop_front(strlen("llvm.")))))
      continue;
    auto Kinds = openTypes(Id);
    // The structurizer's own intrinsics have a meaning only in its patterns.
    if (!Kinds ||
        is_contained<StringRef>({"if", "else", "if.break", "loop", "end.cf"}, Base.family())) {
      Skipped.push_back(Base.family());
      continue;
    }
    Base.Hints = &findHint(Base.family());
    SmallVector<StringRef> Lists;
    Base.Hints->Overloads.split(Lists, ',');
    for (StringRef List : Lists)
      addProduct(Base, *Kinds, List, C, Result);
  }
  return Result;
}

} // namespace wavesel::walk
