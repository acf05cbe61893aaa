// Chooses the triple, and can damage the tested code to show that a checker notices.

#include "test/graphics/Toolchain.h"

#include "test/graphics/Assembler.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace wavesel::graphics {

static cl::opt<bool> ForPal("pal", cl::desc("Compile for amdpal instead of mesa3d"),
                            cl::cat(oracle::checkerOptions()));
static cl::opt<std::string> Damaged("replace", cl::value_desc("regex"),
                                    cl::desc("Replace this in each line of the tested assembly"),
                                    cl::cat(oracle::checkerOptions()));
static cl::opt<std::string> Damage("with", cl::desc("What to replace it with"),
                                   cl::cat(oracle::checkerOptions()));

std::string describeToolchain() { return oracle::describeOptions() + (ForPal ? " --pal" : ""); }

Expected<Toolchain> Toolchain::create(oracle::Selector Which, oracle::Machine For, bool Mutates) {
  if (std::string Why; Mutates && !Regex(Damaged).isValid(Why))
    return createStringError("--replace: " + Why);
  For.Triple = ForPal ? "amdgcn-amd-amdpal" : "amdgcn-mesa-mesa3d";
  Expected<oracle::Compiler> Generator = oracle::Compiler::create(Which, For);
  if (!Generator)
    return Generator.takeError();
  return Toolchain(std::move(*Generator), Mutates);
}

Expected<Toolchain> Toolchain::reference() {
  oracle::Machine For = oracle::chosenMachine();
  For.Level = '2';
  return create(oracle::Selector::Dag, For, /*Mutates=*/false);
}

Expected<Toolchain> Toolchain::tested() {
  return create(oracle::chosenSelector(), oracle::chosenMachine(), !Damaged.empty());
}

unsigned Toolchain::lanes(const Function &F) const {
  return Generator.target().getSubtargetImpl(F)->checkFeatures("+wavefrontsize32") ? 32 : 64;
}

Expected<std::string> Toolchain::compile(const Module &M) const {
  Expected<std::string> Text = Generator.emit(M, CodeGenFileType::AssemblyFile);
  if (!Text || !Mutates)
    return Text;
  Regex Pattern(Damaged);
  std::string Mutant;
  for (StringRef Line : split(*Text, '\n'))
    Mutant += Pattern.sub(Damage, Line) + '\n';
  return Mutant;
}

Expected<std::unique_ptr<sim::Simulator>> Toolchain::load(StringRef Assembly,
                                                          unsigned Lanes) const {
  Expected<std::string> Object = assemble(Assembly, Generator.target(), Lanes);
  if (!Object)
    return Object.takeError();
  return sim::Simulator::load(MemoryBufferRef(*Object, "shaders"), Lanes);
}

Expected<std::unique_ptr<sim::Simulator>> Toolchain::compileToObject(const Module &M,
                                                                     unsigned Lanes) const {
  Expected<std::string> Object = Generator.emit(M, CodeGenFileType::ObjectFile);
  if (!Object)
    return Object.takeError();
  return sim::Simulator::load(MemoryBufferRef(*Object, "shaders"), Lanes);
}

} // namespace wavesel::graphics
