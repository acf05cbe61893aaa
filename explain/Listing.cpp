// The text is the printer's own, cut after each instruction. Liveness goes backwards through each
// block from its successors' live-ins.

#include "explain/Listing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace wavesel;

namespace {

using AssemblyLine = Explanation::AssemblyLine;

/// Counts 32-bit registers, each of which is two units to LLVM. VCC is two SGPRs.
class Counter {
  struct Unit {
    unsigned AssemblyLine::*Count = nullptr;
    unsigned LowHalf = 0;
  };
  std::vector<Unit> Units;

public:
  explicit Counter(const TargetRegisterInfo &TRI) : Units(TRI.getNumRegUnits()) {
    StringMap<unsigned> FirstUnit;
    for (auto [Index, U] : enumerate(Units)) {
      const StringRef Name = TRI.getName(*MCRegUnitRootIterator(MCRegUnit(Index), &TRI));
      U.LowHalf = FirstUnit.try_emplace(Name.rsplit('_').first, Index).first->second;
      if (Name.starts_with("SGPR") || Name.starts_with("VCC"))
        U.Count = &AssemblyLine::LiveSgprs;
      else if (Name.starts_with("VGPR") || Name.starts_with("AGPR"))
        U.Count = &AssemblyLine::LiveVgprs;
    }
  }

  AssemblyLine count(const BitVector &Live) const {
    AssemblyLine Line;
    for (const unsigned Index : Live.set_bits())
      if (const Unit &U = Units[Index]; U.Count && (U.LowHalf == Index || !Live[U.LowHalf]))
        ++(Line.*U.Count);
    return Line;
  }
};

class Lister final : public AsmPrinterHandler {
  const SmallVectorImpl<char> &Printed;
  CurrentFunction Current;
  std::optional<Counter> Registers;
  DenseMap<const MachineInstr *, AssemblyLine> Before; ///< All but the text.
  const MachineInstr *Printing = nullptr;
  size_t Taken = 0;

public:
  Lister(const SmallVectorImpl<char> &Printed, CurrentFunction Current)
      : Printed(Printed), Current(std::move(Current)) {}

  void beginFunction(const MachineFunction *MF) override {
    const TargetRegisterInfo &TRI = *MF->getSubtarget().getRegisterInfo();
    if (!Registers)
      Registers.emplace(TRI);
    Taken = Printed.size();
    for (const MachineBasicBlock &MBB : *MF) {
      // LLVM's own live-outs would add the callee-saved registers that the function never uses.
      LiveRegUnits Live(TRI);
      for (const MachineBasicBlock *Next : MBB.successors())
        for (const auto &In : Next->liveins_dbg())
          Live.addRegMasked(In.PhysReg, In.LaneMask);
      for (const MachineInstr &MI : reverse(MBB.instrs())) {
        if (!MI.isBundle() && !MI.isDebugInstr())
          Live.stepBackward(MI);
        // Inside a bundle, LLVM does not count it as a read where the writer is there too.
        for (const MachineOperand &Use : MI.all_uses())
          if (Use.isInternalRead())
            Live.addReg(Use.getReg());
        AssemblyLine &Line = Before[&MI] = Registers->count(Live.getBitVector());
        Line.From = Current().first.originOf(MI);
      }
    }
  }

  void beginInstruction(const MachineInstr *MI) override { Printing = MI; }

  void endInstruction() override {
    // A bundle prints a line for each member; anything else owns all the lines that it prints.
    MachineBasicBlock::const_instr_iterator Owner = Printing->getIterator();
    auto NextMember = [&] {
      do
        ++Owner;
      while (Owner->isMetaInstruction() && Owner->isBundledWithSucc());
    };
    const StringRef Text(Printed.begin() + Taken, Printed.size() - Taken);
    Taken = Printed.size();
    for (const StringRef Whole : split(Text, '\n')) {
      const StringRef Code = Whole.split(';').first.trim();
      const bool IsLabel = Code.starts_with(".LBB") && Code.ends_with(":");
      if (!IsLabel && (Code.empty() || Code.starts_with(".") || Code.ends_with(":")))
        continue;
      if (!IsLabel && Owner->isBundledWithSucc())
        NextMember();
      AssemblyLine &Line = Current().second.Assembly.emplace_back(Before.lookup(&*Owner));
      Line.Text = Code;
      if (IsLabel)
        Line.From.reset();
    }
  }

  void endFunction(const MachineFunction *) override { Before.clear(); }
  void endModule() override {}
};

} // namespace

std::unique_ptr<AsmPrinterHandler> wavesel::createLister(const SmallVectorImpl<char> &Printed,
                                                         CurrentFunction Current) {
  return std::make_unique<Lister>(Printed, std::move(Current));
}
