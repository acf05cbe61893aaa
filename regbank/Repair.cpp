// The walk that finds operands in the wrong bank, and the reads that bring a VGPR to an SGPR.

#include "regbank/Repair.h"

#include "gisel/Views.h"
#include "gisel/target/Resources.h"

#include "llvm/ADT/SetVector.h"

using namespace wavesel;

void Repair::run() {
  defineFrozenValues();
  // The instructions added on the way need no repair, and are told apart by their new registers.
  const unsigned FirstNew = MRI.getNumVirtRegs();
  for (MachineBasicBlock *MBB : Flow.order())
    for (MachineInstr &MI : *MBB) {
      const bool IsNew =
          numResults(MI) && resultOf(MI).isVirtual() && resultOf(MI).virtRegIndex() >= FirstNew;
      if (!IsNew && !MI.isDebugInstr())
        repair(MI);
    }
  // These split blocks, which the analyses would not survive.
  buildWaterfalls();
}

void Repair::repair(MachineInstr &MI) {
  // An intrinsic with effects may change EXEC, and with it which lane is the first.
  if (MI.getOpcode() == G_INTRINSIC_W_SIDE_EFFECTS && MI.memoperands_empty())
    CopiedIn = nullptr;
  bool ReadsScalarBool = false, ReadsVector = false;
  for (MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || MO.isDef() || !MO.getReg().isVirtual())
      continue;
    if (Decisions.isTemporal(MO))
      MO.setReg(afterLoops(MO));
    if (!Decisions.isScalar(MO.getReg()))
      ReadsVector = true;
    else if (MRI.getType(MO.getReg()) == S1)
      ReadsScalarBool = true;
  }
  if (MI.isPHI())
    return repairPhi(MI);
  if (ReadsVector && (opOf(MI) == AMDGCN(readfirstlane) || opOf(MI) == AMDGCN(readlane)))
    bypassLaneRead(MI);

  // Intrinsics take lane masks, and a branch takes either kind.
  if (ReadsScalarBool && MI.getOpcode() != G_BRCOND &&
      (isIntrinsic(MI) || !Decisions.isScalar(resultOf(MI))))
    for (MachineOperand &MO : MI.all_uses())
      if (MRI.getType(MO.getReg()) == S1)
        MO.setReg(asMask(Place::before(MI), MO.getReg()));
  if (ReadsVector)
    repairScalarOperands(MI);
}

void Repair::repairScalarOperands(MachineInstr &MI) {
  const Op O = opOf(MI);
  if (O == COPY || O == G_LOAD || O == G_ZEXTLOAD || O == G_SEXTLOAD) {
    const Register To = resultOf(MI);
    if (To.isPhysical() ? G.isScalar(To.asMCReg()) : Decisions.isScalar(To))
      needScalar(sourceOperand(MI, 0));
    return;
  }
  const Resource &Reads = resourceOf(O);
  if (Reads || O == G_SI_CALL) {
    if (Reads && loadsToLds(MI)) // The base goes into M0.
      needScalar(BufferView(MI).ldsBase());
    // Nothing promises that these are uniform.
    bool NeedsLoop = false;
    for (MachineOperand &Use : scalarOnlyOperands(MI))
      Decisions.isDivergent(Use.getReg()) ? void(NeedsLoop = true) : needScalar(Use);
    if (NeedsLoop && Watcher)
      Watcher->needsWaterfall(scalarOnlyOperands(MI));
    if (NeedsLoop)
      Waterfalls.push_back(&MI);
    else if (Reads.Family == Resource::ScalarBuffer && Decisions.isScalar(resultOf(MI)))
      needScalar(sourceOperand(MI, 0));
    return;
  }
  const Row *R = isIntrinsic(MI) ? G.find(MI, MRI) : nullptr;
  if (!R)
    return;
  for (auto [Index, Promised] : enumerate(std::array{ScalarFirst, ScalarSecond, ScalarThird}))
    if (R->Traits & Promised)
      needScalar(sourceOperand(MI, Index));
  if (R->Traits & ScalarLast)
    needScalar(*find_if(reverse(MI.explicit_operands()),
                        [](const MachineOperand &MO) { return MO.isReg(); }));
}

MutableArrayRef<MachineOperand> Repair::scalarOnlyOperands(MachineInstr &MI) {
  if (MI.getOpcode() == G_SI_CALL)
    return sourceOperand(MI, 0);
  return valuesOf(MI).take_back(resourceOf(opOf(MI)).scalarOperands());
}

/// Every active lane has a uniform value, so vector arithmetic can take it where it is. The read
/// stays for intrinsics, which may look at other lanes, and for users in other blocks, since it
/// frees the VGPR until then.
void Repair::bypassLaneRead(MachineInstr &Read) {
  const Register Result = resultOf(Read), Source = sourceAt(Read, 0);
  constexpr unsigned PreferScalars[] = {G_PHI, G_MERGE_VALUES, G_BUILD_VECTOR, G_EXTRACT_VECTOR_ELT,
                                        G_INSERT_VECTOR_ELT};
  auto TakesVgpr = [&](const MachineInstr &User) {
    return User.getParent() == Read.getParent() && User.isPreISelOpcode() && !isIntrinsic(User) &&
           !is_contained(PreferScalars, User.getOpcode()) &&
           (numResults(User) ? !Decisions.isScalar(resultOf(User)) : User.getOpcode() == G_STORE);
  };
  if (Decisions[Source].At == Level::Uniform &&
      all_of(MRI.use_nodbg_instructions(Result), TakesVgpr))
    for (MachineOperand &Use : make_early_inc_range(MRI.use_operands(Result)))
      Use.setReg(Source);
}

Register Repair::constant(const Place &At, LLT Ty, uint64_t Value) {
  return build(At, G_CONSTANT)
      .addDef(newValue(Ty, {}))
      .addCImm(ConstantInt::get(MF.getFunction().getContext(), APInt(bitsOf(Ty), Value)))
      .getReg(0);
}

void Repair::define(MachineOperand &Use) {
  MachineInstr &User = *Use.getParent();
  const Place At = User.isPHI() ? Place::endOf(*(&Use + 1)->getMBB()) : Place::before(User);
  const LLT Ty = MRI.getType(Use.getReg());
  const Register Zero = constant(At, Ty == S1 ? S1 : S32, 0);
  Use.setReg(Ty == S1
                 ? Zero
                 : joinWords(At, Ty, SmallVector<Register>(divideCeil(bitsOf(Ty), 32), Zero), {}));
}

/// Past the end of a tuple lie other values.
void Repair::boundIndex(MachineInstr &Extract) {
  MachineOperand &Index = sourceOperand(Extract, 1);
  if (!Decisions.isScalar(Index.getReg()) || constantOf(MRI, Index.getReg()))
    return;
  const Place At = Place::before(Extract);
  const Register Last = constant(At, S32, MRI.getType(sourceAt(Extract, 0)).getNumElements() - 1);
  Index.setReg(
      build(At, G_UMIN).addDef(newValue(S32, {})).addUse(Index.getReg()).addUse(Last).getReg(0));
}

/// An undefined VGPR or mask differs between lanes, but once frozen it must be one value.
void Repair::defineFrozenValues() {
  SmallSetVector<MachineInstr *, 8> Sources;
  for (MachineBasicBlock *MBB : Flow.order())
    for (MachineInstr &MI : *MBB)
      if (MI.getOpcode() == G_FREEZE && Decisions[resultOf(MI)].At == Level::Uniform)
        Sources.insert(&MI);
  // In these an undefined part stays undefined, even if they are scalar.
  constexpr unsigned Carriers[] = {G_MERGE_VALUES, G_BUILD_VECTOR, G_UNMERGE_VALUES,
                                   G_BITCAST,      G_TRUNC,        G_ANYEXT};
  for (size_t Next = 0; Next < Sources.size(); ++Next) {
    MachineInstr &MI = *Sources[Next];
    for (MachineOperand &Use : MI.all_uses()) {
      MachineInstr *Def = Use.getReg().isVirtual() ? defOf(MRI, Use.getReg()) : nullptr;
      // A buffer or an image may be read at an undefined place.
      if (!Def || (Def->mayLoad() && !resourceOf(opOf(*Def))))
        continue;
      if (Def->getOpcode() == G_IMPLICIT_DEF)
        define(Use);
      else if (Decisions[Use.getReg()].At == Level::Uniform ||
               is_contained(Carriers, Def->getOpcode()))
        Sources.insert(Def);
    }
    if (MI.getOpcode() == G_EXTRACT_VECTOR_ELT)
      boundIndex(MI);
  }
}

void Repair::repairPhi(MachineInstr &Phi) {
  const bool IsMask = Decisions.bankOf(resultOf(Phi)) == Bank::Mask;
  if (!IsMask && (!Decisions.isScalar(resultOf(Phi)) || Decisions[resultOf(Phi)].IsExecMask))
    return;
  if (IsMask)
    for (const auto Input : inputsOf(Phi))
      Input.setValue(asMask(Place::endOf(Input.from()), Input.value()));
  if (Flow.forkOf(*Phi.getParent()))
    mergeAtJoin(Phi);
}

void Repair::needScalar(MachineOperand &Use) {
  MachineInstr &User = *Use.getParent();
  if (CopiedIn != User.getParent())
    Copies.clear();
  CopiedIn = User.getParent();
  WordsRead = 0;
  const Register Scalar = scalarCopy(Place::before(User), Use.getReg(), Copies);
  if (Watcher && WordsRead)
    Watcher->readsFirstLane(Use, WordsRead);
  WAVESEL_ASSERT(Decisions.isScalar(Scalar), "a repaired operand is scalar");
  Use.setReg(Scalar);
}

Register Repair::newValue(LLT Ty, Decision D) {
  const Register R = MRI.createGenericVirtualRegister(Ty);
  Decisions[R] = D;
  return R;
}

MachineInstrBuilder Repair::build(const Place &At, unsigned Opcode) const {
  return BuildMI(At.MBB, At.Before, At.Location, G.TII.get(Opcode));
}

MachineInstrBuilder Repair::intrinsic(const Place &At, Intrinsic::ID ID, LLT Ty, Decision D) {
  return build(At, G_INTRINSIC_CONVERGENT).addDef(newValue(Ty, D)).addIntrinsicID(ID);
}

/// Any lane will do, so the result stands for the source, unlike that of the program's own reads.
Register Repair::readWord(const Place &At, Register Word) {
  WAVESEL_ASSERT(MRI.getType(Word) == S32, "a read is of one word");
  ++WordsRead;
  return build(At, G_AMDGPU_READANYLANE).addDef(newValue(S32, {})).addUse(Word).getReg(0);
}

SmallVector<Register> Repair::splitWords(const Place &At, Register R) {
  WAVESEL_ASSERT(MRI.getType(R) != S1, "a lane mask is not read as words");
  const LLT Ty = MRI.getType(R);
  if (Ty == S32)
    return {R};
  SmallVector<Register> Words;
  const auto Split = build(At, Ty == S16 ? G_ANYEXT : Ty == V2S16 ? G_BITCAST : G_UNMERGE_VALUES);
  for (unsigned Bits = 0; Bits < bitsOf(Ty); Bits += 32)
    Split.addDef(Words.emplace_back(newValue(S32, {Decisions[R].At, Reason::Operand, false, R})));
  Split.addUse(R);
  return Words;
}

Register Repair::joinWords(const Place &At, LLT Ty, ArrayRef<Register> Words, Decision D) {
  WAVESEL_ASSERT(Words.size() == divideCeil(bitsOf(Ty), 32), "the words fill the value");
  if (Ty == S32)
    return Words[0];
  const auto Join = build(At, Ty == S16       ? G_TRUNC
                              : Ty == V2S16   ? G_BITCAST
                              : Ty.isVector() ? G_BUILD_VECTOR
                                              : G_MERGE_VALUES);
  Join.addDef(newValue(Ty, D));
  for (Register Word : Words)
    Join.addUse(Word);
  return Join.getReg(0);
}

Register Repair::readWhole(const Place &At, Register R) {
  SmallVector<Register> Words = splitWords(At, R);
  for (Register &Word : Words)
    Word = readWord(At, Word);
  return joinWords(At, MRI.getType(R), Words, {});
}

/// Only the words that are in VGPRs are read, and a constant step is taken again on the scalar
/// unit, where it may fit an offset field.
Register Repair::scalarCopy(const Place &At, Register R, ScalarCopies &Known) {
  if (Decisions.isScalar(R))
    return R;
  if (const Register Earlier = Known.lookup(R))
    return Earlier;
  const MachineInstr &Def = *defOf(MRI, R);
  const unsigned Opcode = Def.getOpcode();
  const bool IsStep =
      Opcode == G_ADD && constantOf(MRI, rhsOf(Def)) && !defOf(MRI, lhsOf(Def), G_ADD);
  SmallVector<Register> Parts;
  if (Opcode != G_BUILD_VECTOR && Opcode != G_INTTOPTR &&
      !((IsStep || Opcode == G_MERGE_VALUES) && Def.getParent() == &At.MBB)) {
    return Known[R] = readWhole(At, R);
  }
  for (const MachineOperand &Source : Def.uses())
    Parts.push_back(scalarCopy(At, Source.getReg(), Known));
  const auto Again =
      build(At, Opcode).addDef(newValue(MRI.getType(R), {})).setMIFlags(Def.getFlags());
  for (Register Part : Parts)
    Again.addUse(Part);
  return Known[R] = Again.getReg(0);
}
