// Ties the loader, the decoder and the scheduler together.

#include "sim/Simulator.h"

#include "sim/isa/decode/Decoder.h"
#include "sim/machine/launch/Scheduler.h"

using namespace llvm;

namespace wavesel::sim {

Simulator::Simulator(CodeObject Object) : Object(std::move(Object)) {}
Simulator::~Simulator() = default;

Expected<std::unique_ptr<Simulator>> Simulator::load(MemoryBufferRef File, unsigned ShaderLanes) {
  Expected<CodeObject> Object = CodeObject::read(File);
  if (!Object)
    return Object.takeError();
  std::unique_ptr<Simulator> Result(new Simulator(std::move(*Object)));
  if (Error Failure = Decoder::create(Result->Object, ShaderLanes).moveInto(Result->Code))
    return Failure;
  return Result;
}

Expected<const Kernel &> Simulator::kernel(StringRef Name) const {
  for (const Kernel &K : Object.Kernels)
    if (K.Name == Name)
      return K;
  return createStringError("the code object has no kernel '" + Name + "'");
}

void Simulator::mapSegments(Memory &Global) const {
  for (const Segment &S : Object.Segments)
    if (Global.buffer(S.Address).empty())
      Global.map(S.Address, S.Bytes,
                 S.Writable ? Memory::Access::ReadWrite : Memory::Access::ReadOnly);
}

Expected<Counts> Simulator::run(const Kernel &K, const Launch &What, Memory &Global,
                                const RunOptions &Options) {
  if (K.Lanes != Code->lanes())
    return createStringError("the code object mixes wave32 and wave64 kernels");
  mapSegments(Global);
  Expected<Dispatch> Prepared = Dispatch::prepare(*Object.Target, K, What, Global, Options);
  if (!Prepared)
    return Prepared.takeError();
  return runWorkgroups(*Prepared, Object, *Code);
}

Expected<ShaderState> Simulator::runShader(StringRef Name, ShaderState Start, Memory &Global,
                                           const RunOptions &Options) {
  auto Entry = std::ranges::find(Object.Functions, Name, &Function::Name);
  if (Entry == Object.Functions.end() || !Object.HoldsShaders)
    return createStringError("the code object has no shader '" + Name + "'");
  mapSegments(Global);
  Sequencer Steps{Object, *Code};
  return runShaderWave(Steps, *Entry, std::move(Start), Global, Options);
}

std::vector<ProfiledInstruction> Simulator::profile(const Function &F) {
  std::vector<ProfiledInstruction> Result;
  for (uint64_t Offset = 0; Offset < F.Size;) {
    const Instruction *I = Code->at(F.Address + Offset);
    if (!I)
      break;
    Result.push_back({Offset, I->Text, I->RunsOn, I->Executions});
    Offset += I->Size;
  }
  return Result;
}

} // namespace wavesel::sim
