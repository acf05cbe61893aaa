// Builds target instructions. A rule names the opcode and its sources; the emitter fills in the
// modifiers, and moves into a register whatever the encoding or the constant bus cannot take.

#ifndef WAVESEL_SELECTOR_CORE_EMITTER_H
#define WAVESEL_SELECTOR_CORE_EMITTER_H

#include "selector/core/Layout.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

namespace wavesel {

enum Modifier : uint8_t { Neg = 1, Abs = 2, NegHi = 2, LowFromHigh = 4, HighFromHigh = 8 };

struct Source {
  /// A `FrameSlot` is an address to put in a register; a `FrameOperand` is one that may stay as it
  /// is.
  enum Kinds : uint8_t { Constant, Undefined, FrameSlot, FrameOperand, Scalar, Vector };
  Kinds Kind = Constant;
  uint8_t Mods = 0;
  uint16_t Bits = 32;
  uint16_t Sub = 0;
  bool InAgprs = false; ///< A `Vector` that few instructions can read as it is.
  Register Reg = {};
  int64_t Value = 0; ///< Sign-extended; or the frame index.

  Source() = default;
  template <std::integral T> Source(T Value) : Value(Value) {}
  Source(Kinds Kind, Register Reg, unsigned Bits, unsigned Sub = 0)
      : Kind(Kind), Bits(Bits), Sub(Sub), Reg(Reg) {}

  static Source undefined(unsigned Bits = 32) { return {Undefined, {}, Bits}; }
  bool isRegister() const { return Kind >= Scalar; }
  bool isVector() const { return Kind == Vector; }
  bool isIn(Bank B) const {
    return B == Bank::Vector || B == Bank::Accumulator
               ? isVector() && InAgprs == (B == Bank::Accumulator)
               : Kind == Scalar;
  }
  bool isConstant() const { return Kind == Constant; }
  bool is(int64_t V) const { return isConstant() && Value == V; }
  /// The same bits, whatever the modifiers.
  bool sameAs(const Source &O) const {
    return Kind == O.Kind && Reg == O.Reg && Sub == O.Sub && Value == O.Value;
  }
  Source toggled(unsigned Mod) const {
    Source S = *this;
    S.Mods ^= Mod;
    return S;
  }
};

using Sources = ArrayRef<Source>;

class Emitter {
public:
  Emitter(MachineFunction &MF, const Gpu &G, Layouts &Forms)
      : MF(MF), MRI(MF.getRegInfo()), G(G), Forms(Forms) {}

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const Gpu &G;
  Layouts &Forms;

  /// New instructions go before \p MI, and take its location and fast-math flags.
  void startOn(MachineInstr &MI);
  void startAtEndOf(MachineBasicBlock &MBB);

  /// Missing results get new registers. Missing sources and immediates are zero. A source beyond
  /// the last goes into VCC or M0, whichever the instruction reads.
  MachineInstr &emit(unsigned Opcode, ArrayRef<Register> Results, Sources Srcs,
                     ArrayRef<int64_t> Imms = {});
  /// Emits into a new register.
  Source make(unsigned Opcode, Sources Srcs, ArrayRef<int64_t> Imms = {}) {
    return of(regAt(emit(Opcode, {}, Srcs, Imms), 0));
  }
  MachineInstrBuilder raw(unsigned Opcode) {
    return BuildMI(*Block, InsertPoint, Location, G.TII.get(Opcode));
  }
  void insert(MachineInstr &MI) {
    MI.setDebugLoc(Location);
    Block->insert(InsertPoint, &MI);
  }
  /// Selects \p MI in place: its operands suit the new opcode as they are.
  void mutate(MachineInstr &MI, unsigned Opcode) const { MI.setDesc(G.TII.get(Opcode)); }
  /// Whether \p MI is a few instructions up, with none between that has effects.
  bool isJustAbove(const MachineInstr &MI) const;
  MachineBasicBlock &block() const { return *Block; }
  Source exec() const { return {Source::Scalar, G.exec(), G.waveSize()}; }
  /// SCC is marked dead unless a rule says otherwise.
  static MachineInstr &keepScc(MachineInstr &MI);

  Register newRegister(Bank B, unsigned Bits) {
    return MRI.createVirtualRegister(G.regClass(B, Bits));
  }
  /// A register that has its class, as a source.
  Source of(Register R) const;
  Bank bankOf(Register R) const {
    const TargetRegisterClass &RC = *MRI.getRegClass(R);
    return G.isScalar(RC) ? Bank::Scalar : G.isAccumulator(RC) ? Bank::Accumulator : Bank::Vector;
  }
  /// \p Count words of a source, from word \p First.
  Source wordsOf(Source S, unsigned First, unsigned Count = 1) const;

  /// The upper half of a VGPR, on a GPU with 16-bit registers.
  Source highHalf(const Source &S) const {
    return {Source::Vector, S.Reg, 16, G.TRI.composeSubRegIndices(S.Sub, hi16)};
  }
  /// One word in an even VGPR. Its user must also name the whole pair, as an implicit operand.
  Source evenAligned(const Source &S) {
    return wordsOf(sequence(Bank::Vector, {S, Source::undefined()}), 0);
  }

  void copy(Register To, Source From);
  /// Shared with the block's other users, and placed before the first.
  Source inBank(Bank B, Source S, unsigned Bits);
  /// The same, with no subregister.
  Register inRegister(Bank B, Source S, unsigned Bits);
  void sequence(Register To, Sources Pieces);
  Source sequence(Bank B, Sources Pieces);

  /// Whether the instruction can read these with no copy into a VGPR.
  bool fitsConstantBus(unsigned Opcode, Sources Srcs);

protected:
  ~Emitter() = default;
  /// The words of a tuple that has yet to be put together, so that a copy to another register file
  /// can skip that.
  virtual SmallVector<Source, 4> looseWords(const Source &Tuple) = 0;

  MachineBasicBlock *Block = nullptr;
  MachineBasicBlock::iterator InsertPoint;

private:
  void fit(const Layout &L, MutableArrayRef<Source> Srcs);
  Source lowHalf(Source S) const;

  DebugLoc Location;
  uint32_t Flags = 0;

  struct Move {
    MachineInstr *MI = nullptr;
    unsigned Step = 0;
  };
  using MoveKey = std::pair<int64_t, uint64_t>;
  SmallDenseMap<MoveKey, Move, 16> Moves;
  unsigned Step = 0;
};

} // namespace wavesel

#endif
