// Runs the whole pipeline, since only its end knows the registers and the occupancy.

#include "driver/explain/Compile.h"

#include "driver/Backend.h"
#include "driver/Diagnostics.h"
#include "driver/Pipeline.h"
#include "explain/Explainer.h"
#include "legalizer/Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// For MIR: parses it as soon as there is somewhere to put it, and leaves out the passes that it
/// has been through.
class Resumer : public legacy::PassManagerBase {
  legacy::PassManagerBase &PM;
  Input &In;
  bool HasStarted = false, IsLegal = false;

  void parse(MachineModuleInfo &Machine) {
    if (In.Mir->parseMachineFunctions(*In.M, Machine))
      return;
    std::optional<bool> AreLegal;
    for (Function &F : *In.M) {
      const MachineFunction *MF = Machine.getMachineFunction(F);
      if (!MF || MF->empty()) {
        F.deleteBody();
        continue;
      }
      const MachineFunctionProperties &Has = MF->getProperties();
      IsLegal = Has.hasLegalized();
      if (Has.hasRegBankSelected() || Has.hasSelected() || Has.hasFailedISel() || !Has.hasIsSSA())
        F.getContext().emitError(
            "'" + F.getName() + "' is not generic MIR without banks; use -stop-after=irtranslator");
      else if (std::exchange(AreLegal, IsLegal) == !IsLegal)
        F.getContext().emitError("only some of the functions are legalized");
    }
  }

public:
  Resumer(legacy::PassManagerBase &PM, Input &In) : PM(PM), In(In) {}

  void add(Pass *P) override {
    if (P->getPassID() == &MachineModuleInfoWrapperPass::ID)
      parse(static_cast<MachineModuleInfoWrapperPass *>(P)->getMMI());
    HasStarted |= P->getPassName() == FirstMachinePass;
    if ((!HasStarted && !P->getAsImmutablePass()) || (IsLegal && P->getPassID() == &LegalizePassID))
      return delete P;
    PM.add(P);
  }
};

constexpr std::pair<StringLiteral, std::optional<unsigned> Explanation::*> Figures[] = {
    {"; TotalNumSgprs: ", &Explanation::Sgprs},
    {"; NumVgprs: ", &Explanation::Vgprs},
    {"; NumAgprs: ", &Explanation::Agprs},
    {"; ScratchSize: ", &Explanation::ScratchBytes},
    {"; Occupancy: ", &Explanation::Occupancy}};

/// The target keeps its figures to itself, but for the comments after each function.
void readFigures(StringRef Assembly, MutableArrayRef<Explanation> Functions) {
  StringMap<Explanation *> ByName;
  for (Explanation &E : Functions)
    ByName[GlobalValue::dropLLVMManglingEscape(E.Function)] = &E;
  for (const StringRef Text : drop_begin(split(Assembly, "; -- Begin function ")))
    if (Explanation *E = ByName.lookup(Text.split('\n').first))
      for (StringRef Line : split(Text.split("; -- End function").second, '\n'))
        for (const auto &[Prefix, Figure] : Figures)
          if (unsigned Value = 0; Line.consume_front(Prefix) && to_integer(Line, Value, 10))
            E->*Figure = Value;
}

/// No pass structurizes MIR, so such a branch counts as uniform.
void warnOfPlainBranches(const Report &R, std::vector<std::string> &Warnings) {
  for (const Explanation &E : R.Functions)
    for (const Explanation::Line &L : E.Lines)
      if (L.IsDivergent && StringRef(L.Text).starts_with("G_BRCOND"))
        Warnings.push_back(
            "'" + L.Text + "' in " + E.Function +
            " is divergent but has no llvm.amdgcn.if or loop, so it is taken for uniform");
}

} // namespace

Expected<Report> wavesel::explain(Input &In, Processor For, bool ListsAssembly,
                                  std::vector<std::string> &Warnings) {
  Module &M = *In.M;
  for (const Function &F : M)
    if (For.Name.empty() && !F.isDeclaration())
      For.Name = F.getFnAttribute("target-cpu").getValueAsString();
  if (For.Name.empty())
    return createStringError("the input names no GPU; give one, as in -mcpu=gfx1100");
  if (Expected<Compiler> Supported = Compiler::create(For); !Supported)
    return Supported.takeError();
  if (Error E = prepareModule(M, For, {}))
    return E;

  TargetOptions Target;
  Target.MCOptions.AsmVerbose = true;
  std::string Unused;
  const std::unique_ptr<TargetMachine> TM(
      TargetRegistry::lookupTarget(M.getTargetTriple(), Unused)
          ->createTargetMachine(M.getTargetTriple(), For.Name, For.Features, Target, std::nullopt));
  TM->setGlobalISel(true);

  Report R{In.Text->getBufferIdentifier().str(), For.Name, {}, {}};
  Settings S = Settings::fromFlags();
  S.OnFailure = Settings::Diagnose;
  S.Explanations = &R.Functions;
  S.Annotate = [&](Explanation &E) { In.annotate(E); };

  SmallString<0> Assembly;
  raw_svector_ostream OS(Assembly);
  S.Listed = ListsAssembly ? &Assembly : nullptr;
  Output Said;
  {
    legacy::PassManager PM;
    Resumer Resuming(PM, In);
    addLibraryInfo(*TM, PM);
    if (Error E = collectDiagnostics(M.getContext(), Said, [&] {
          if (Error E =
                  addPasses(*TM, In.Mir ? Resuming : static_cast<legacy::PassManagerBase &>(PM), OS,
                            nullptr, CodeGenFileType::AssemblyFile, S))
            M.getContext().emitError(toString(std::move(E)));
        }))
      return E;
    if (Error E = collectDiagnostics(M.getContext(), Said, [&] { PM.run(M); }))
      return E;
  }
  if (R.Functions.empty())
    return createStringError(R.Input + " defines no function");
  Warnings = std::move(Said.Warnings);
  if (any_of(M, [](const Function &F) { return F.hasOptNone(); }))
    Warnings.emplace_back("the input is not optimized, so its variables are in private memory and "
                          "count as divergent; compile it with -O2");
  warnOfPlainBranches(R, Warnings);
  readFigures(Assembly, R.Functions);
  return R;
}
