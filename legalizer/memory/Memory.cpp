// Cuts loads, stores and copies into the accesses that the hardware has for their address space
// and alignment. Every address is an integer until the access itself.

#include "gisel/target/Memory.h"
#include "gisel/Views.h"
#include "legalizer/core/Legalizer.h"

#include "llvm/CodeGen/PseudoSourceValue.h"

using namespace wavesel;

namespace {

/// `(base + c) + index + d` as `(base + index) + (c + d)`, for the offset field.
Register withConstantsLast(Builder &B, Register Address) {
  auto Peel = [&](Register &R) {
    const MachineInstr *Sum = B.match(R, G_ADD);
    const uint64_t Step = Sum ? B.valueOf(rhsOf(*Sum)).value_or(0) : 0;
    if (!Step || !isUInt<10>(Step) || Step % 4)
      return uint64_t(0);
    R = lhsOf(*Sum);
    return Step;
  };
  Register Indexed = Address;
  const uint64_t Outer = Peel(Indexed);
  const MachineInstr *Sum = B.match(Indexed, G_ADD);
  Register Base = Sum ? lhsOf(*Sum) : Register();
  const uint64_t Inner = Sum && !B.valueOf(rhsOf(*Sum)) ? Peel(Base) : 0;
  return Inner ? B.add(B.add(Base, rhsOf(*Sum)), Inner + Outer) : Address;
}

/// A step that is too long for the offset field, as a round one that its neighbours share and a
/// rest.
Register withRoundStep(Builder &B, Register Address) {
  const MachineInstr *Sum = B.match(Address, G_ADD);
  const auto Step = int64_t(Sum ? B.valueOf(rhsOf(*Sum)).value_or(0) : 0);
  if (isIntN(B.G.flatOffsetBits(), Step))
    return Address;
  const uint64_t Rest = Step & lowMask(B.G.flatOffsetBits() - 1);
  return B.add(B.add(lhsOf(*Sum), Step - Rest), Rest);
}

bool mayReachScratch(const Function &F) {
  return F.getCallingConv() != CallingConv::AMDGPU_KERNEL ||
         !F.hasFnAttribute("amdgpu-no-flat-scratch-init");
}

class Access {
  Builder &B;
  MachineMemOperand &MMO;
  Register Address;
  unsigned AddressSpace = MMO.getAddrSpace();

  bool allowsUnaligned() const {
    const Gpu &G = B.G;
    const bool Global = G.has(HasUnalignedBufferAccess), Local = G.has(HasUnalignedDsAccess),
               Private = G.has(HasUnalignedScratchAccess);
    const bool BySpace[] = {Global && Local && Private, Global, Local, Private};
    return G.has(HasUnalignedAccessMode) && !isGds(MMO) && BySpace[unsigned(spaceOf(MMO))];
  }

  /// Scratch interleaves the lanes word by word. Buffer instructions do not allow for that, nor do
  /// flat ones before gfx9.
  bool mayBeInterleaved() const {
    if (spaceOf(MMO) == Space::Flat)
      return !B.G.has(HasGfx9Insts) && !MMO.isAtomic() && mayReachScratch(B.MF.getFunction());
    return spaceOf(MMO) == Space::Private && !B.G.hasFlatScratch();
  }

  /// LLVM's allocator copies a tuple to split its life, and fails if two do not fit beside the
  /// reserved SGPRs and the kernel's inputs.
  bool hasRoomForLongestLoads() const {
    constexpr unsigned Enough = 64;
    return B.MF.getFunction().getFnAttributeAsParsedInteger("amdgpu-num-sgpr", Enough) >= Enough;
  }

  /// The size of the access at \p Offset, with \p Left bytes to go.
  unsigned pieceAt(unsigned Offset, unsigned Left) const {
    // That of a null pointer is 2^32.
    const unsigned Alignment = std::min(commonAlignment(MMO.getAlign(), Offset), Align(16)).value();
    if (Alignment < 4 && !allowsUnaligned())
      return std::min(Alignment, Left);
    if (Left < 4)
      return std::min(Left, 2U);
    unsigned Count = std::min(Left / 4, 4U);
    if (MMO.isLoad() && isScalarSafe(B.G, MMO)) {
      // The selector cuts these again if they turn out to need the vector unit.
      Count = Left >= 64 && hasRoomForLongestLoads() ? 16 : Left >= 52 ? 8 : Left / 4;
    } else if ((isGds(MMO) && !MMO.isAtomic()) || mayBeInterleaved()) {
      Count = 1;
    } else if (spaceOf(MMO) == Space::Local && Alignment >= 4 && Alignment < 16) {
      // Two aligned halves make one instruction, and are faster than a misaligned whole.
      Count = bit_floor(std::min(Count, Alignment / 2));
    } else if (needsWholeAlignment(B.G, MMO)) {
      Count = std::clamp(Alignment / 4, 1U, Count);
    } else if (Count == 3 && B.G.has(IsGfx6)) {
      Count = 2;
    }
    return Count * 4;
  }

  MachineMemOperand *describe(unsigned Offset, LLT Ty) const {
    const LLT Whole = MMO.getMemoryType();
    if (Whole.isValid() && Whole.getSizeInBits() == Ty.getSizeInBits() && Offset == 0 &&
        (!MMO.getRanges() || (Whole.isScalar() && Ty.isScalar())))
      return &MMO;
    return B.MF.getMachineMemOperand(&MMO, Offset, Ty);
  }

  static LLT memoryType(unsigned Bytes) {
    return Bytes <= 8 ? scalarType(Bytes * 8) : wordsType(Bytes / 4);
  }

public:
  Access(Builder &B, MachineMemOperand &MMO, Register Address) : B(B), MMO(MMO), Address(Address) {
    if (AddressSpace == AMDGPUAS::CONSTANT_ADDRESS)
      this->Address = withConstantsLast(B, Address);
    if (AddressSpace == AMDGPUAS::GLOBAL_ADDRESS && B.G.has(HasFlatGlobalInsts))
      this->Address = withRoundStep(B, Address);
    if (AddressSpace != AMDGPUAS::CONSTANT_ADDRESS_32BIT)
      return;
    const uint64_t High =
        B.MF.getFunction().getFnAttributeAsParsedInteger("amdgpu-32bit-address-high-bits");
    // A constant step that cannot wrap is taken in 64 bits, where it fits an offset field.
    const MachineInstr *Sum = B.match(Address, G_ADD);
    const uint64_t Step = Sum ? B.valueOf(rhsOf(*Sum)).value_or(0) : 0;
    const bool Peels = Step && (Sum->getFlag(MachineInstr::NoUWrap) ||
                                (Sum->getFlag(MachineInstr::InBounds) && isInt<32>(Step)));
    this->Address = B.add(B.merge(Peels ? lhsOf(*Sum) : Address, B.word(High)), Peels ? Step : 0);
    AddressSpace = AMDGPUAS::CONSTANT_ADDRESS;
  }

  Register pointer(unsigned Offset = 0) const {
    const Register Sum =
        B.binary(G_ADD, Address, Offset, MachineInstr::NoUWrap | MachineInstr::InBounds);
    return B.convert(G_INTTOPTR, pointerType(AddressSpace, B.sizeOf(Sum)), Sum);
  }

  /// Bytes past the end of the last word are zero, unless they could be read along with it.
  Words load(unsigned Start, unsigned Bytes) const {
    if (Bytes >= 3 && MMO.getAlign() >= 4 && MMO.isUnordered() && Start % 4 == 0)
      Bytes = alignTo(Bytes, 4);
    Words W;
    for (unsigned Done = 0, Size = 0; Done < Bytes; Done += Size) {
      Size = pieceAt(Start + Done, Bytes - Done);
      const Register Pointer = pointer(Start + Done);
      const Register Piece = B.newRegister(Size < 4 ? S32 : memoryType(Size));
      B.instruction(Size < 4 ? G_ZEXTLOAD : G_LOAD)
          .addDef(Piece)
          .addUse(Pointer)
          .addMemOperand(describe(Start + Done, memoryType(Size)));
      if (Done % 4)
        W.back() = B.binary(G_OR, W.back(), B.shl(Piece, 8 * (Done % 4)), MachineInstr::Disjoint);
      else
        append_range(W, B.untuple(Piece));
    }
    return W;
  }

  void store(unsigned Start, unsigned Bytes, Parts W) const {
    for (unsigned Done = 0, Size = 0; Done < Bytes; Done += Size) {
      Size = pieceAt(Start + Done, Bytes - Done);
      const Parts From = W.drop_front(Done / 4);
      const Register Piece = Size < 4    ? B.fieldOf(From[0], 8 * (Done % 4), 8 * Size)
                             : Size == 8 ? B.merge(From[0], From[1])
                                         : B.tuple(From.take_front(Size / 4));
      const Register Pointer = pointer(Start + Done);
      B.instruction(G_STORE).addUse(Piece).addUse(Pointer).addMemOperand(
          describe(Start + Done, memoryType(Size)));
    }
  }
};

Access accessOf(Legalizer &L, const MachineInstr &MI, Register Pointer, unsigned Memory = 0) {
  return {L.B, *MI.memoperands()[Memory], L.V.only(Pointer)};
}

Outcome load(Legalizer &L, MachineInstr &MI) {
  const LLT Ty = L.B.typeOf(resultOf(MI));
  const unsigned Bits = bitsOf(memoryOf(MI).getMemoryType());
  Words W = accessOf(L, MI, AccessView(MI).pointer()).load(0, bytesOf(memoryOf(MI)));
  if (Bits < bitsOf(Ty)) {
    // Call lowering reads narrow arguments from the stack this way.
    const bool Signed = MI.getOpcode() == G_SEXTLOAD;
    W.back() = L.B.extend(W.back(), ((Bits - 1) % 32) + 1, Signed);
    W.resize(divideCeil(bitsOf(Ty), 32), Signed ? L.B.signOf(W.back()) : L.B.word(0));
  }
  L.V.defineWords(resultOf(MI), Ty, W);
  return Outcome::Done;
}

/// Call lowering stores arguments word by word. Adds \p Word to the store of those before it.
bool joinArguments(Builder &B, MachineInstr &MI, Register Word) {
  auto IsArgument = [](const MachineMemOperand &MMO) {
    return MMO.getPseudoValue() && MMO.getPseudoValue()->isStack() && MMO.isUnordered() &&
           bytesOf(MMO) % 4 == 0 && MMO.getAlign() >= 4;
  };
  if (!IsArgument(memoryOf(MI)) || !B.G.hasFlatScratch())
    return false;
  MachineInstr *Above = MI.getPrevNode();
  while (Above && Above->isPreISelOpcode() && Above->memoperands_empty())
    Above = Above->getPrevNode();
  if (!Above || Above->getOpcode() != G_STORE)
    return false;
  const MachineMemOperand &First = memoryOf(*Above);
  if (!IsArgument(First) || bytesOf(First) >= 16 ||
      First.getOffset() + bytesOf(First) != memoryOf(MI).getOffset())
    return false;
  const MachineInstr *Built = B.match(AccessView(*Above).stored(), G_BUILD_VECTOR);
  Words All;
  if (Built)
    for (const MachineOperand &Part : Built->uses())
      All.push_back(Part.getReg());
  else
    All = B.untuple(AccessView(*Above).stored());
  All.push_back(Word);
  const Register Data = All.size() == 2 ? B.merge(All[0], All[1]) : B.tuple(All);
  B.instruction(G_STORE)
      .addUse(Data)
      .addUse(AccessView(*Above).pointer())
      .addMemOperand(B.MF.getMachineMemOperand(&First, 0, B.typeOf(Data)));
  Above->eraseFromParent();
  return true;
}

Outcome store(Legalizer &L, MachineInstr &MI) {
  const unsigned Bits = bitsOf(memoryOf(MI).getMemoryType());
  if (memoryOf(MI).isUnordered() &&
      all_of(L.V.partsOf(AccessView(MI).stored()), [&](Register R) { return isUndef(L.B.MRI, R); }))
    return Outcome::Done;
  Words W = L.V.wordsOf(AccessView(MI).stored());
  if (Bits % 8)
    W[Bits / 32] = L.B.zeroExtend(W[Bits / 32], Bits % 32);
  if (Bits != 32 || !joinArguments(L.B, MI, W[0]))
    accessOf(L, MI, AccessView(MI).pointer()).store(0, bytesOf(memoryOf(MI)), W);
  return Outcome::Done;
}

/// LLVM has turned the long ones, and those of unknown length, into loops.
Outcome copyOrFill(Legalizer &L, MachineInstr &MI) {
  const std::optional<uint64_t> Length = L.B.valueOf(L.V.only(sourceAt(MI, 2)));
  if (!Length)
    return L.refuse("a length that is not constant");
  const Access To = accessOf(L, MI, sourceAt(MI, 0));
  if (MI.getOpcode() == G_MEMSET) {
    const Register Word = L.B.mul(L.B.zeroExtend(L.V.only(sourceAt(MI, 1)), 8), 0x01010101);
    To.store(0, *Length, Words(divideCeil(*Length, 4), Word));
    return Outcome::Done;
  }
  // A move may overlap, so it reads everything first. A copy keeps a few loads in flight.
  const Access From = accessOf(L, MI, sourceAt(MI, 1), 1);
  const uint64_t Batch = MI.getOpcode() == G_MEMMOVE ? *Length : 128;
  for (uint64_t Done = 0; Done < *Length; Done += Batch) {
    const unsigned Bytes = std::min(Batch, *Length - Done);
    To.store(Done, Bytes, From.load(Done, Bytes));
  }
  return Outcome::Done;
}

Outcome atomic(Legalizer &L, MachineInstr &MI) {
  const bool WithSuccess = MI.getOpcode() == G_ATOMIC_CMPXCHG_WITH_SUCCESS;
  const LLT Ty = L.B.typeOf(resultOf(MI));
  if (bitsOf(Ty) != 32 && bitsOf(Ty) != 64)
    return Outcome::Unsupported;
  Words Sources{accessOf(L, MI, sourceAt(MI, 0)).pointer()};
  for (const MachineOperand &Value : sourcesOf(MI).drop_front())
    Sources.push_back(L.V.whole(Value.getReg()));
  const Register Old = L.B.newRegister(wholeType(Ty));
  const MachineInstrBuilder New =
      L.B.instruction(WithSuccess ? unsigned(G_ATOMIC_CMPXCHG) : MI.getOpcode()).addDef(Old);
  for (Register Source : Sources)
    New.addUse(Source);
  New.cloneMemRefs(MI);
  L.V.defineWords(resultOf(MI), Ty, L.B.untuple(Old));
  if (WithSuccess)
    L.V.define(resultOf(MI, 1), S1, L.B.compare(CmpInst::ICMP_EQ, Old, Sources[1]));
  return Outcome::Done;
}

} // namespace

Outcome Legalizer::access(MachineInstr &MI) {
  // Moving no bytes, or bytes onto themselves, does nothing.
  if (is_contained({G_MEMCPY, G_MEMCPY_INLINE, G_MEMMOVE, G_MEMSET}, MI.getOpcode()) &&
      (B.valueOf(V.only(sourceAt(MI, 2))) == 0U ||
       (sourceAt(MI, 0) == sourceAt(MI, 1) && !MI.hasOrderedMemoryRef())))
    return Outcome::Done;
  if (any_of(MI.memoperands(), [&](auto *MMO) {
        return spaceOf(*MMO) == Space::Unsupported || (isGds(*MMO) && !B.G.has(HasGds)) ||
               (spaceOf(*MMO) == Space::Flat && !B.G.has(HasFlatAddressSpace));
      }))
    return Outcome::Unsupported;
  switch (MI.getOpcode()) {
  case G_LOAD:
  case G_ZEXTLOAD:
  case G_SEXTLOAD:
    return load(*this, MI);
  case G_STORE:
    return store(*this, MI);
  case G_MEMCPY:
  case G_MEMCPY_INLINE:
  case G_MEMMOVE:
  case G_MEMSET:
    return copyOrFill(*this, MI);
  default:
    return atomic(*this, MI);
  }
}
