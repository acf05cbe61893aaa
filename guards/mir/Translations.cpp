// The wavesel-guard-translations pass. On gfx1250 an access may be replayed until its address is
// translated, so its registers must last that long. After a join, LLVM takes every earlier access
// for translated when a load would wait for those of one path, also on paths where nothing holds
// the load up. This follows the registers again, and adds the waits that are missing.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

/// Translations, loads and stores each complete in order, and have a counter.
enum Counter : uint8_t { Translations, Loads, Stores, NumCounters };
constexpr uint8_t MostCounted = 62;

/// For each counter, the fewest entries on any path from a register's last reader on.
using Ages = std::array<uint8_t, NumCounters>;

/// The registers of accesses that may be replayed. Scalar ones complete in any order.
struct Pending {
  DenseMap<MCRegUnit, Ages> Vector;
  SmallDenseSet<MCRegUnit, 8> Scalar;
};

// clang-format off
constexpr struct {
  Opcode Instruction;
  Counter Which;
  unsigned Shift = 0;
} Waits[] = {
  {S_WAIT_XCNT, Translations}, {S_WAIT_LOADCNT, Loads}, {S_WAIT_LOADCNT_DSCNT, Loads, 8},
  {S_WAIT_STORECNT, Stores},   {S_WAIT_STORECNT_DSCNT, Stores, 8},
};
// clang-format on

class Follower {
  const TargetRegisterInfo &TRI;
  const TargetInstrInfo &TII;

  static void wait(Pending &Open, Counter Which, unsigned Left) {
    for (const auto &[Unit, Age] : make_early_inc_range(Open.Vector))
      if (Age[Which] > Left)
        Open.Vector.erase(Unit);
    if (Which == Translations && !Left)
      Open.Scalar.clear();
  }

  void issue(const MachineInstr &MI, Pending &Open) const {
    const Counter Kind = MI.getNumExplicitDefs() ? Loads : Stores;
    for (Ages &Age : make_second_range(Open.Vector))
      for (const Counter Each : {Translations, Kind})
        Age[Each] += Age[Each] < MostCounted && (Each != Stores || Age[Each]);
    Ages New{1};
    New[Kind] = 1;
    for (const MachineOperand &MO : MI.all_uses())
      if (MO.getReg() && !MO.isUndef())
        for (const MCRegUnit Unit : TRI.regunits(MO.getReg()))
          Open.Vector[Unit] = New;
  }

  void issueScalar(const MachineInstr &MI, Pending &Open) const {
    for (const MachineOperand &MO : MI.all_uses())
      if (MO.getReg() && !MO.isUndef())
        Open.Scalar.insert_range(TRI.regunits(MO.getReg()));
  }

  void overwrite(MachineInstr &MI, Pending &Open, bool Mends) const {
    unsigned Youngest = MostCounted + 1;
    for (const MachineOperand &MO : MI.all_defs())
      for (const MCRegUnit Unit : TRI.regunits(MO.getReg()))
        if (Open.Scalar.contains(Unit))
          Youngest = 1;
        else if (const auto Found = Open.Vector.find(Unit); Found != Open.Vector.end())
          Youngest = std::min<unsigned>(Youngest, Found->second[Translations]);
    if (Youngest > MostCounted || !Mends)
      return;
    wait(Open, Translations, Youngest - 1);
    BuildMI(*MI.getParent(), getBundleStart(MI.getIterator()), MI.getDebugLoc(),
            TII.get(S_WAIT_XCNT))
        .addImm(Youngest - 1);
  }

public:
  explicit Follower(const TargetSubtargetInfo &ST)
      : TRI(*ST.getRegisterInfo()), TII(*ST.getInstrInfo()) {}

  /// The hardware itself finishes the translations of one kind before it starts one of the other,
  /// and both before a call.
  void follow(MachineBasicBlock &MBB, Pending &Open, bool Mends) const {
    for (MachineInstr &MI : MBB.instrs()) {
      const unsigned Opcode = MI.getOpcode();
      if (opcodeHas(Opcode, OpcodeFact::IsVectorMemory)) {
        // Prefetches, copies to LDS and operations on the cache are on neither counter for sure.
        if (MI.getNumExplicitDefs() ||
            (MI.mayStore() && MI.getNumExplicitOperands() > 1 &&
             !TII.getName(Opcode).contains("ASYNC") && !TII.getName(Opcode).contains("PREFETCH"))) {
          Open.Scalar.clear();
          issue(MI, Open);
        }
      } else if (opcodeHas(Opcode, OpcodeFact::IsScalarLoad)) {
        Open.Vector.clear();
        overwrite(MI, Open, Mends);
        issueScalar(MI, Open);
      } else if (MI.isCall()) {
        Open = Pending();
      } else if (Opcode == S_WAIT_KMCNT) {
        if (!MI.getOperand(0).getImm())
          Open.Scalar.clear();
      } else if (!(Open.Vector.empty() && Open.Scalar.empty()) && !MI.isMetaInstruction() &&
                 !MI.isBundle()) {
        for (const auto &Row : Waits)
          if (Row.Instruction == Opcode)
            wait(Open, Row.Which, MI.getOperand(0).getImm() >> Row.Shift & 63);
        overwrite(MI, Open, Mends);
      }
    }
  }
};

bool merge(Pending &Into, const Pending &From) {
  bool Changed = set_union(Into.Scalar, From.Scalar);
  for (const auto &[Unit, Age] : From.Vector) {
    const auto [Known, IsNew] = Into.Vector.try_emplace(Unit, Age);
    Changed |= IsNew;
    for (auto [Least, Each] : zip(Known->second, Age)) {
      Changed |= Each < Least;
      Least = std::min(Least, Each);
    }
  }
  return Changed;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasWaitXcnt))
    return false;
  const Follower Registers(MF.getSubtarget());
  const ReversePostOrderTraversal<MachineFunction *> Order(&MF);
  std::vector<Pending> Entering(MF.getNumBlockIDs());
  BitVector Stale(MF.getNumBlockIDs(), true);
  for (bool Changed = true; std::exchange(Changed, false);)
    for (MachineBasicBlock *MBB : Order) {
      if (!Stale.test(MBB->getNumber()))
        continue;
      Stale.reset(MBB->getNumber());
      Pending Open = Entering[MBB->getNumber()];
      Registers.follow(*MBB, Open, /*Mends=*/false);
      for (const MachineBasicBlock *Next : MBB->successors())
        if (merge(Entering[Next->getNumber()], Open))
          Changed = Stale[Next->getNumber()] = true;
    }
  for (MachineBasicBlock *MBB : Order)
    Registers.follow(*MBB, Entering[MBB->getNumber()], /*Mends=*/true);
  return true;
}

using GuardTranslationsPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardTranslationsPass> Registration("wavesel-guard-translations",
                                                 "wavesel address translation guard");

} // namespace

Pass *wavesel::createGuardTranslationsPass() { return new GuardTranslationsPass; }
