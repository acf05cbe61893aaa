// Chooses a program's theme, and writes the frame of each function.

#include "test/oracle/fuzz/write/Generator.h"

#include "test/oracle/fuzz/Promises.h"
#include "test/oracle/fuzz/host/WaveModel.h"
#include "test/oracle/fuzz/write/Writer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace wavesel::oracle {
namespace {

struct Family {
  void (Writer::*Statement)();
  unsigned PercentOfPrograms;
  unsigned Weight;
};

constexpr Family Families[] = {{&Writer::integerOperation, 55, 4},
                               {&Writer::integerIdiom, 45, 4},
                               {&Writer::floatOperation, 35, 4},
                               {&Writer::floatIdiom, 25, 3},
                               {&Writer::booleanOperation, 35, 3},
                               {&Writer::conversion, 35, 3},
                               {&Writer::reinterpretation, 20, 2},
                               {&Writer::vectorOperation, 25, 3},
                               {&Writer::load, 30, 3},
                               {&Writer::store, 30, 3},
                               {&Writer::roundTrip, 8, 1},
                               {&Writer::blockTransfer, 8, 1},
                               {&Writer::atomic, 10, 2},
                               {&Writer::commonUpdate, 5, 1},
                               {&Writer::pointerOperation, 12, 2},
                               {&Writer::loadsByHalfOfSum, 3, 1},
                               {&Writer::assignment, 40, 2},
                               {&Writer::branch, 35, 2},
                               {&Writer::multiwayBranch, 12, 1},
                               {&Writer::loop, 35, 2},
                               {&Writer::earlyExit, 25, 1},
                               {&Writer::call, 10, 1}};

constexpr Family LaneFamilies[] = {{&Writer::laneOperation, 75, 12},
                                   {&Writer::wholeWave, 20, 3},
                                   {&Writer::laneMask, 30, 5},
                                   {&Writer::dotIntrinsic, 10, 4},
                                   {&Writer::matrixProduct, 12, 3},
                                   {&Writer::sumOfProducts, 15, 4},
                                   {&Writer::byteShuffle, 15, 5},
                                   {&Writer::median, 12, 5},
                                   {&Writer::carryChain, 15, 4},
                                   {&Writer::branch, 40, 4},
                                   {&Writer::loop, 20, 3}};

struct TopicFamily {
  Topic Owner;
  Family Statements;
  bool NeedsLanes = false;
};

constexpr TopicFamily TopicFamilies[] = {
    {Topic::Promises, {&Writer::integerIdiom, 70, 4}},
    {Topic::Promises, {&Writer::load, 40, 3}},
    {Topic::Promises, {&Writer::loadsByNarrowIndex, 15, 2}},
    {Topic::Floats, {&Writer::approximation, 65, 10}},
    {Topic::Floats, {&Writer::floatOperation, 60, 5}},
    {Topic::Floats, {&Writer::floatIdiom, 70, 8}},
    {Topic::Floats, {&Writer::median, 30, 3}},
    {Topic::Floats, {&Writer::floatsAcrossLanes, 70, 5}, true},
    {Topic::Widths, {&Writer::integerOperation, 60, 6}},
    {Topic::Widths, {&Writer::manyOperations, 90, 6}},
    {Topic::Widths, {&Writer::regrouping, 40, 3}},
    {Topic::Widths, {&Writer::conversion, 30, 3}},
    {Topic::Extremes, {&Writer::repeatedConstant, 40, 4}},
    {Topic::Extremes, {&Writer::shortDivision, 60, 8}},
    {Topic::Extremes, {&Writer::partialLoad, 50, 5}},
    {Topic::Extremes, {&Writer::reduction, 25, 3}},
    {Topic::Extremes, {&Writer::atomic, 15, 3}},
    {Topic::Extremes, {&Writer::laneOperation, 70, 8}, true},
    {Topic::Buffers, {&Writer::bufferAccess, 60, 10}},
    {Topic::Buffers, {&Writer::aggregate, 40, 4}},
    {Topic::Buffers, {&Writer::load, 40, 3}},
    {Topic::Buffers, {&Writer::store, 40, 3}},
    {Topic::Buffers, {&Writer::atomic, 35, 4}},
    {Topic::Buffers, {&Writer::roundTrip, 20, 3}},
    {Topic::Buffers, {&Writer::blockTransfer, 15, 2}},
    {Topic::Frames, {&Writer::stackAccess, 90, 10}},
    {Topic::Frames, {&Writer::call, 70, 5}},
    {Topic::Frames, {&Writer::aggregate, 30, 3}},
    {Topic::Frames, {&Writer::loop, 40, 3}},
    {Topic::Assembly, {&Writer::assembly, 100, 12}},
    {Topic::Launch, {&Writer::idArithmetic, 100, 12}},
    {Topic::Waves, {&Writer::conversation, 100, 12}},
    {Topic::Flow, {&Writer::carryingLoop, 70, 7}},
    {Topic::Flow, {&Writer::tangle, 50, 4}},
    {Topic::Flow, {&Writer::vote, 80, 12}, true},
    {Topic::Constants, {&Writer::manyOperations, 40, 4}},
    {Topic::Constants, {&Writer::manyFloatOperations, 60, 5}},
    {Topic::Constants, {&Writer::conversion, 40, 3}},
    {Topic::Tuples, {&Writer::tuplePassage, 90, 10}},
    {Topic::Tuples, {&Writer::tupleSplice, 70, 8}},
    {Topic::Tuples, {&Writer::matrixProduct, 70, 6}, true},
    {Topic::Tuples, {&Writer::assignment, 70, 4}},
    {Topic::Tuples, {&Writer::vectorOperation, 40, 3}},
    {Topic::Tuples, {&Writer::branch, 80, 5}},
    {Topic::Tuples, {&Writer::loop, 70, 4}},
    {Topic::Tuples, {&Writer::call, 20, 2}},
    {Topic::Tuples, {&Writer::clobber, 20, 2}},
    {Topic::Budgets, {&Writer::assignment, 80, 4}},
    {Topic::Budgets, {&Writer::loop, 70, 3}},
    {Topic::Budgets, {&Writer::branch, 60, 3}},
    {Topic::Budgets, {&Writer::bufferAccess, 30, 3}},
    {Topic::Budgets, {&Writer::wholeWave, 60, 4}, true},
    // Any other topic's results may have only a phi for a user.
    {Topic::Buffers, {&Writer::carryingLoop, 30, 3}},
    {Topic::Assembly, {&Writer::carryingLoop, 30, 3}}};

} // namespace

Expected<SmallVector<Topic>> parseTopics(ArrayRef<std::string> Names) {
  SmallVector<Topic> Topics;
  for (const std::string &Name : Names) {
    if (Name != "all" && !is_contained(TopicNames, Name))
      return createStringError("no topic is named '" + Name + "'; there are all, " +
                               join(ArrayRef(TopicNames), ", "));
    for (auto [Index, Known] : enumerate(TopicNames))
      if (Name == "all" || Name == Known)
        Topics.push_back(Topic(Index));
  }
  return Topics;
}

static Type *anyWidth(Random &R, LLVMContext &C) {
  const int Edge = R.pick({8, 16, 24, 32, 32, 48, 64, 64, 96, 128, 160, 255});
  Type *Element = Type::getIntNTy(C, R.percent(60) ? Edge + R.between(-1, 1) : R.between(1, 130));
  return R.percent(75) || Edge > 64 ? Element : FixedVectorType::get(Element, R.between(2, 3));
}

static Type *anyFloat(Random &R, LLVMContext &C) {
  Type *Element =
      R.pick({Type::getHalfTy(C), Type::getFloatTy(C), Type::getFloatTy(C), Type::getDoubleTy(C)});
  return R.percent(75) ? Element : FixedVectorType::get(Element, R.pick({2, 2, 3, 4}));
}

/// Matrix products add to 4 and 16 words.
static Type *anyTuple(Random &R, LLVMContext &C) {
  const unsigned Words = R.pick({1, 2, 3, 4, 4, 4, 5, 8, 16, 16, 32});
  Type *Word = R.percent(80) ? Type::getInt32Ty(C) : Type::getFloatTy(C);
  return Words == 1 ? Word : FixedVectorType::get(Word, Words);
}

static Type *chooseType(Random &R, LLVMContext &C) {
  // Pairs of 16-bit elements have instructions of their own.
  if (R.percent(8))
    return FixedVectorType::get(R.pick<Type *>({Type::getHalfTy(C), Type::getInt16Ty(C)}), 2);
  Type *Element =
      R.percent(30)
          ? R.pick({Type::getHalfTy(C), Type::getFloatTy(C), Type::getFloatTy(C),
                    Type::getDoubleTy(C)})
          : Type::getIntNTy(C, R.percent(15) ? R.pick({3, 24, 48, 65, 128, 128, R.between(2, 127)})
                                             : R.pick({1, 8, 16, 16, 32, 32, 32, 32, 64, 64}));
  if (R.percent(70))
    return Element;
  unsigned Length = R.percent(85) ? R.pick({2, 2, 2, 3, 3, 4, 4, 5}) : R.between(1, 18);
  unsigned Bits = Element->getScalarSizeInBits();
  return FixedVectorType::get(Element, Bits > 64 ? std::min(Length, 3U) : Length);
}

static void chooseTheme(Theme &T, LLVMContext &C) {
  Random &R = T.R;
  for (int Left = R.between(1, 3); Left; --Left)
    T.Types.push_back(T.percent(Topic::Widths, 85)   ? anyWidth(R, C)
                      : T.percent(Topic::Floats, 80) ? anyFloat(R, C)
                      : T.percent(Topic::Tuples, 90) || T.percent(Topic::Budgets, 50)
                          ? anyTuple(R, C)
                          : chooseType(R, C));
  auto AddSome = [&](ArrayRef<Family> From, size_t Least) {
    for (Least += T.Statements.size(); T.Statements.size() < Least;)
      for (const Family &F : From)
        if (R.percent(F.PercentOfPrograms))
          T.Statements.append(F.Weight, F.Statement);
  };
  AddSome(Families, 6);
  if (T.Gpu)
    AddSome(LaneFamilies, 10);
  // Some programs have little else, so that a topic's statements meet each other.
  if (!T.Topics.empty() && R.percent(35))
    T.Statements = {R.pick(T.Statements)};
  for (Topic Chosen : T.Topics) {
    SmallVector<Family> Own;
    for (const TopicFamily &Row : TopicFamilies)
      if (Row.Owner == Chosen && (T.Gpu || !Row.NeedsLanes))
        Own.push_back(Row.Statements);
    AddSome(Own, 1 + T.Statements.size() / 3);
  }
  for (int Left = R.between(1, 2); Left; --Left)
    T.Spaces.push_back(R.pick({T.MayAccessFlat ? Flat : Global, Global, Lds, Private}));
  if (T.has(Topic::Buffers))
    T.Spaces.append(2, Fat);
  T.UniformPercent = R.pick({10, 40, 40, 70, 95});
  T.RegionBytes = R.pick({32, 48, 64});
  for (Type *Ty : T.Types)
    T.RegionBytes =
        std::max<unsigned>(T.RegionBytes, alignTo(Ty->getPrimitiveSizeInBits() / 8 + 16, 16));
}

static void chooseFloats(Theme &T) {
  T.ResultsEnd = T.NextApproximation = SliceBytes - 512;
  if (T.R.percent(50))
    return;
  // The first is for all formats, unless the second speaks for floats.
  constexpr StringLiteral Flushes = "preserve-sign,preserve-sign";
  // Before gfx8 a call passes a half as a float, which flushes what the program only moves.
  const bool All = T.R.percent(40) && T.Target->has("+16-bit-insts");
  if (All)
    T.DenormalModes.emplace_back("denormal-fp-math", Flushes);
  T.DenormalModes.emplace_back("denormal-fp-math-f32",
                               All && T.R.percent(25) ? "ieee,ieee" : Flushes.data());
}

static DataStyle chooseData(Theme &T) {
  Type *Ty = T.R.pick(T.Types);
  const unsigned Width = bit_ceil(std::clamp(Ty->getScalarSizeInBits(), 16U, 64U));
  if (Ty->isFPOrFPVectorTy())
    return {T.R.pick({DataStyle::Floats, DataStyle::WholeFloats}), Width, Width};
  return {T.R.pick({DataStyle::Unsigned, DataStyle::Signed}), Width,
          T.R.pick({4U, 8U, Width / 2, Width - 8, Width - 7, Width - 2, Width - 1})};
}

Writer::Writer(Theme &T, Function &F)
    : T(T), R(T.R), F(F), B(F.getContext()), Entry(F.getContext()) {
  for (auto [A, Name] : zip(F.args(), std::array{"out", "in", "constants"}))
    A.setName(Name);
  F.addFnAttr(Attribute::NoUnwind);
  for (auto [Name, Mode] : T.DenormalModes)
    F.addFnAttr(Name, Mode);
  Entry.SetInsertPoint(block("entry"));
  B.SetInsertPoint(block("body"));
  Entry.SetInsertPoint(Entry.CreateBr(B.GetInsertBlock()));
  LocalId = guard(Entry.CreateIntrinsic(Intrinsic::amdgcn_workitem_id_x, {}, {}, "local"));
  Ids = {LocalId, guard(Entry.CreateIntrinsic(Intrinsic::amdgcn_workitem_id_y, {})),
         guard(Entry.CreateIntrinsic(Intrinsic::amdgcn_workitem_id_z, {}))};
  const Shape Sizes = groupShape(*F.getParent());
  for (unsigned Axis = 1, Stride = Sizes[0]; Axis < 3; Stride *= Sizes[Axis++])
    if (Sizes[Axis] > 1)
      LocalId =
          guard(Entry.CreateAdd(LocalId, guard(Entry.CreateMul(Ids[Axis], B.getInt32(Stride)))));
  GroupId = guard(Entry.CreateIntrinsic(Intrinsic::amdgcn_workgroup_id_x, {}, {}, "group"));
  ItemId = guard(
      Entry.CreateAdd(guard(Entry.CreateMul(GroupId, B.getInt32(GroupSize))), LocalId, "item"));
  Value *Offset = guard(Entry.CreateMul(ItemId, B.getInt32(SliceBytes)));
  Regions[Global] = Entry.CreateInBoundsPtrAdd(
      F.getArg(0), guard(Entry.CreateZExt(Offset, B.getInt64Ty())), "slice");

  bool IsKernel = F.getCallingConv() == CallingConv::AMDGPU_KERNEL;
  for (Argument &A : drop_begin(F.args(), 3))
    if (A.getType()->isPointerTy())
      Regions[A.getType()->getPointerAddressSpace()] = &A;
    else
      Pool.push_back({&A, IsKernel});
}

void Writer::writeBody(unsigned Statements) {
  for (int Left = R.between(1, 3) + (T.has(Topic::Tuples) || T.has(Topic::Budgets) ? 2 : 0); Left;
       --Left) {
    Uniform = R.percent(T.UniformPercent);
    Variables.push_back({variable(value(R.percent(30) ? B.getInt1Ty() : anyType())), Uniform});
  }
  Return = block("return");
  StatementsLeft = Statements;
  statements(Statements);
  closeScope(0);
  B.CreateBr(Return);

  Return->moveAfter(&F.back());
  B.SetInsertPoint(Return);
  readVariables();
  Uniform = false;
  for (Value *Array : StackArrays)
    observe(B.CreateAlignedLoad(FixedVectorType::get(B.getInt32Ty(), 4), Array, Align(4)));
  Type *Result = F.getReturnType();
  Value *Returned = Result->isVoidTy() ? nullptr : value(Result);
  closeScope(0);
  B.CreateRet(Returned);

  DominatorTree Dominators(F);
  PromoteMemToReg(Slots, Dominators);
  for (BasicBlock &Block : reverse(F))
    for (Instruction &I : make_early_inc_range(reverse(Block)))
      if (isInstructionTriviallyDead(&I))
        I.eraseFromParent();
      else if (I.getName().starts_with(JumpsLeft))
        guard(&I);
}

static bool asksForAgprs(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->isInlineAsm())
    return false;
  const StringRef Constraints = cast<InlineAsm>(Call->getCalledOperand())->getConstraintString();
  return Constraints.starts_with("=a") || Constraints.starts_with("~{a");
}

bool generateProgram(Module &M, uint64_t Seed, const WaveTarget &Gpu, bool UsesLanes,
                     ArrayRef<Topic> Topics) {
  LLVMContext &C = M.getContext();
  Theme T(Seed);
  if (!Topics.empty()) {
    const Topic First = T.R.pick(Topics);
    for (Topic Each : Topics)
      if (Each == First || T.R.percent(8))
        T.Topics.push_back(Each);
  }
  T.Target = &Gpu;
  T.Gpu = UsesLanes ? &Gpu : nullptr;
  T.MayAccessFlat = Gpu.has("+flat-address-space");
  chooseTheme(T, C);
  setDataSeed(M, Seed);
  const bool Guesses = T.has(Topic::Promises) || T.has(Topic::Floats);
  if (Guesses && T.R.percent(70))
    setDataStyle(M, chooseData(T));
  if (T.has(Topic::Floats))
    chooseFloats(T);

  SmallVector<Type *> Parameters = {PointerType::get(C, Global), PointerType::get(C, Global),
                                    PointerType::get(C, ReadOnly), Type::getInt32Ty(C)};
  for (Type *Ty : T.Types)
    if (unsigned Bits = Ty->getScalarSizeInBits(); Bits >= 8 && isPowerOf2_32(Bits))
      Parameters.append(T.R.below(3), Ty);
  Function *Kernel = Function::Create(FunctionType::get(Type::getVoidTy(C), Parameters, false),
                                      Function::ExternalLinkage, "fuzz", M);
  Kernel->setCallingConv(CallingConv::AMDGPU_KERNEL);
  if (T.R.percent(70))
    Kernel->addFnAttr("amdgpu-flat-work-group-size", "1,128");
  // Only then may a uniform load that follows a store use the scalar unit.
  if (T.R.percent(70))
    for (Attribute::AttrKind Kind : {Attribute::NoAlias, Attribute::ReadOnly})
      Kernel->addParamAttr(1, Kind);
  if (T.has(Topic::Launch))
    boundLaunch(T, *Kernel);
  if (T.has(Topic::Budgets))
    boundRegisters(T, *Kernel);
  // Few waves leave room for arrays to move to LDS.
  if (T.percent(Topic::Frames, 50))
    Kernel->addFnAttr("amdgpu-waves-per-eu", "1,2");
  Writer(T, *Kernel).writeBody(T.R.between(3, 14));
  // No function may do without AGPRs if assembly that it reaches needs one.
  if (any_of(M, [](const Function &F) { return any_of(instructions(F), asksForAgprs); }))
    for (Function &F : M)
      F.removeFnAttr("amdgpu-agpr-alloc");
  if (Guesses)
    makePromises(M, T.R);
  return Guesses;
}

} // namespace wavesel::oracle
