// Each instruction that has a dual form looks for a partner among the next few. Either may move to
// the other, and either may have its sources exchanged so that they come from different banks.

#include "backend/schedule/Pairs.h"

#include "gisel/target/Encodings.h"
#include "gisel/target/InlineConstants.h"

using namespace wavesel;
using namespace wavesel::backend;

namespace {

constexpr unsigned Window = 12;

/// An operand's place in the dual encoding, or zero. A pair has at most one that `IsSecondOnly`.
struct DualForm {
  Opcode Of;
  uint8_t First, Second, Addend;
  bool Commutes, IsSecondOnly = false;
};

// clang-format off
constexpr DualForm Forms[] = {
  {V_FMAC_F32_e32,       1, 2, 3, true},
  {V_FMAAK_F32,          1, 2, 0, true},
  {V_FMAMK_F32,          1, 0, 3, false},
  {V_MUL_F32_e32,        1, 2, 0, true},
  {V_ADD_F32_e32,        1, 2, 0, true},
  {V_SUB_F32_e32,        1, 2, 0, true},
  {V_SUBREV_F32_e32,     1, 2, 0, true},
  {V_MUL_LEGACY_F32_e32, 1, 2, 0, true},
  {V_MOV_B32_e32,        1, 0, 0, false},
  {V_CNDMASK_B32_e32,    1, 2, 0, false},
  {V_MAX_F32_e32,        1, 2, 0, true},
  {V_MIN_F32_e32,        1, 2, 0, true},
  {V_ADD_U32_e32,        1, 2, 0, true,  true},
  {V_LSHLREV_B32_e32,    1, 2, 0, false, true},
  {V_AND_B32_e32,        1, 2, 0, true,  true},
};
// clang-format on

/// Words of the SGPRs and VGPRs.
struct Footprint {
  std::array<WordSet, 2> Reads, Writes;

  void add(const Footprint &Other) {
    for (const File In : {Sgprs, Vgprs}) {
      Reads[In] |= Other.Reads[In];
      Writes[In] |= Other.Writes[In];
    }
  }
  static bool meet(const std::array<WordSet, 2> &A, const std::array<WordSet, 2> &B) {
    return (A[Sgprs] & B[Sgprs]).any() || (A[Vgprs] & B[Vgprs]).any();
  }
  bool conflicts(const Footprint &Other) const {
    return meet(Writes, Other.Reads) || meet(Writes, Other.Writes) || meet(Reads, Other.Writes);
  }
};

struct Entry {
  MachineInstr *MI;
  const DualForm *Form = nullptr;
  Footprint Uses{};
  bool Stops = false, AwaitsLoad = false;
};

class Pairer {
  const Gpu &G;
  const Files &Registers;
  SmallVector<Entry, 0> Entries;
  std::array<WordSet, 2> Loading;

  void add(MachineInstr &MI) {
    Entry &E = Entries.emplace_back(Entry{&MI});
    E.Stops = MI.isTerminator() || MI.isCall() || MI.isInlineAsm() || MI.isPosition() ||
              MI.hasUnmodeledSideEffects();
    for (const MachineOperand &MO : MI.operands()) {
      if (!MO.isReg() || !MO.getReg() || MO.getReg() == Phys::SCC)
        continue;
      const auto [In, Half] = Registers.firstHalfOf(MO.getReg().asMCReg());
      if (In > Vgprs) {
        E.Stops |= MO.isDef();
        continue;
      }
      for (const MCRegUnit Unit : G.TRI.regunits(MO.getReg().asMCReg()))
        (MO.isDef() ? E.Uses.Writes : E.Uses.Reads)[In].add(Registers.halfOf(Unit).Index / 2);
    }
    // Loads arrive more or less in order, so only the first user of each is kept in its place.
    E.AwaitsLoad =
        Footprint::meet(E.Uses.Reads, Loading) || Footprint::meet(E.Uses.Writes, Loading);
    for (const File In : {Sgprs, Vgprs}) {
      Loading[In] = Loading[In] & ~E.Uses.Reads[In] & ~E.Uses.Writes[In];
      if (MI.mayLoad())
        Loading[In] |= E.Uses.Writes[In];
    }
    const auto *Found = find_if(Forms, [&](const DualForm &F) { return F.Of == MI.getOpcode(); });
    // The move of a frame address may still claim to write SCC.
    if (Found != std::end(Forms) && !MI.definesRegister(Phys::SCC, nullptr))
      E.Form = Found;
  }

  /// The VGPR's number, if the operand is one.
  std::optional<unsigned> vgprAt(const Entry &E, unsigned Index) const {
    const MachineOperand &MO = E.MI->getOperand(Index);
    const Files::Half At =
        MO.isReg() ? Registers.firstHalfOf(MO.getReg().asMCReg()) : Files::Half();
    return At.In == Vgprs ? std::optional(At.Index / 2) : std::nullopt;
  }

  bool clash(const Entry &A, unsigned InA, const Entry &B, unsigned InB, unsigned Modulus) const {
    const std::optional<unsigned> X = InA ? vgprAt(A, InA) : std::nullopt,
                                  Y = InB ? vgprAt(B, InB) : std::nullopt;
    return X && Y && *X % Modulus == *Y % Modulus;
  }

  /// The two share one literal and the constant bus.
  bool shareScalars(const Entry &A, const Entry &B) const {
    SmallVector<int64_t, 2> Literals;
    for (const Entry *E : {&A, &B})
      for (const MachineOperand &MO : E->MI->explicit_uses()) {
        if (MO.isReg())
          continue;
        if (!MO.isImm())
          return false;
        const int32_t Bits = MO.getImm();
        if ((MO.getOperandNo() != E->Form->First || !isInlineWord(Bits)) &&
            !is_contained(Literals, Bits))
          Literals.push_back(Bits);
      }
    WordSet Scalars = A.Uses.Reads[Sgprs];
    Scalars |= B.Uses.Reads[Sgprs];
    return Literals.size() <= 1 && Literals.size() + Scalars.size() <= 2;
  }

  static bool isInlineWord(int32_t Bits) {
    return (Bits >= -16 && Bits <= 64) ||
           isInlineFloat(uint32_t(Bits), 32, /*HasInverseTwoPi=*/true);
  }

  /// May exchange the sources of one of them.
  bool suit(const Entry &A, const Entry &B) const {
    const DualForm &X = *A.Form, &Y = *B.Form;
    if ((X.IsSecondOnly && Y.IsSecondOnly) ||
        vgprAt(A, 0).value_or(0) % 2 == vgprAt(B, 0).value_or(0) % 2 ||
        Footprint::meet(A.Uses.Writes, B.Uses.Reads) || clash(A, X.Addend, B, Y.Addend, 2) ||
        !shareScalars(A, B))
      return false;
    // On gfx11 two banks of one parity share their interlock.
    const unsigned Banks = G.has(HasGfx12Insts) ? 4 : 2;
    // On gfx12 the second of two moves has a port of its own.
    if ((G.has(HasGfx12Insts) && X.Of == V_MOV_B32_e32 && Y.Of == V_MOV_B32_e32) ||
        (!clash(A, X.First, B, Y.First, Banks) && !clash(A, X.Second, B, Y.Second, Banks)))
      return true;
    if (clash(A, X.First, B, Y.Second, Banks) || clash(A, X.Second, B, Y.First, Banks))
      return false;
    return any_of(std::array{&A, &B}, [&](const Entry *E) {
      return E->Form->Commutes && vgprAt(*E, E->Form->First) && G.TII.commuteInstruction(*E->MI);
    });
  }

  /// Returns whether the entry at \p At now has a partner, which then follows it or has been
  /// passed.
  bool findPartner(size_t At) {
    Footprint Between;
    bool PassesWait = false;
    for (size_t Other = At + 1;
         Other < Entries.size() && Other <= At + Window && !Entries[Other].Stops; ++Other) {
      const Entry &A = Entries[At], &B = Entries[Other];
      const bool Rises = B.Form && !B.Uses.conflicts(Between) &&
                         (Other == At + 1 || (!B.AwaitsLoad && !PassesWait));
      const bool Sinks = B.Form && !A.Uses.conflicts(Between);
      if ((Rises || Sinks) && suit(A, B)) {
        for (Entry &Passed : MutableArrayRef(Entries).slice(At, Other + 1 - At))
          for (MachineOperand &MO : mi_bundle_ops(*Passed.MI))
            if (MO.isReg() && MO.isUse())
              MO.setIsKill(false);
        Entries[At].Form = Entries[Other].Form = nullptr;
        MachineBasicBlock &MBB = *A.MI->getParent();
        if (Other != At + 1)
          Rises ? MBB.splice(std::next(MachineBasicBlock::iterator(A.MI)), &MBB, B.MI)
                : MBB.splice(B.MI, &MBB, A.MI);
        Entry *First = &Entries[At], *Last = &Entries[Other];
        Rises ? std::rotate(First + 1, Last, Last + 1) : std::rotate(First, First + 1, Last);
        return true;
      }
      Between.add(B.Uses);
      PassesWait |= B.AwaitsLoad;
    }
    return false;
  }

public:
  Pairer(const Gpu &G, const Files &Registers) : G(G), Registers(Registers) {}

  bool run(MachineBasicBlock &MBB) {
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end()))
      add(MI);
    bool Changed = false;
    for (size_t At = 0; At < Entries.size(); ++At)
      while (Entries[At].Form && findPartner(At))
        Changed = true;
    return Changed;
  }
};

} // namespace

bool backend::formPairs(MachineBasicBlock &MBB, const Gpu &G, const Files &Registers) {
  return Pairer(G, Registers).run(MBB);
}
