// Converts measurements to and from JSON. Names and messages are bytes, and JSON wants UTF-8.

#include "bench/report/Measurement.h"

using namespace llvm;

namespace wavesel::bench {

FunctionsByName Measurement::functionsByName() const {
  FunctionsByName ByName;
  for (const FunctionFigures &F : Functions)
    ByName[F.Name] = &F;
  return ByName;
}

std::vector<std::pair<const FunctionFigures *, const FunctionFigures *>>
pairFunctions(const Measurement &First, const Measurement &Second) {
  const FunctionsByName ByName = Second.functionsByName();
  std::vector<std::pair<const FunctionFigures *, const FunctionFigures *>> Pairs;
  for (const FunctionFigures &F : First.Functions)
    if (const FunctionFigures *Twin = ByName.lookup(F.Name))
      Pairs.emplace_back(&F, Twin);
  return Pairs;
}

static json::Object asObject(const Figures &Numbers) {
  json::Object Result;
  for (const auto &[Name, Number] : Numbers)
    Result[Name] = Number;
  return Result;
}

json::Value toJSON(const FunctionFigures &F) {
  json::Object Result{
      {"name", json::fixUTF8(F.Name)}, {"kernel", F.IsKernel}, {"code", asObject(F.Code)}};
  if (!F.Simulated.empty())
    Result["simulated"] = asObject(F.Simulated);
  json::Object Opcodes;
  for (const auto &[Figure, Parts] : F.Opcodes)
    Opcodes[Figure] = asObject(Parts);
  if (!Opcodes.empty())
    Result["opcodes"] = std::move(Opcodes);
  return Result;
}

json::Value toJSON(const Measurement &M) {
  if (M.Failure)
    return json::Object{{"failure", json::fixUTF8(*M.Failure)}};
  json::Object Result{{"cost", asObject(M.Cost)}, {"functions", M.Functions}};
  if (M.SimulationFailure)
    Result["simulation_failure"] = json::fixUTF8(*M.SimulationFailure);
  return Result;
}

json::Value toJSON(const Comparison &C) {
  json::Object Result{{"file", json::fixUTF8(C.File)}, {"gpu", C.Gpu}};
  if (!C.Digest.empty())
    Result["digest"] = C.Digest;
  for (Selector S : Selectors)
    if (C.By[S].Taken)
      Result[SelectorNames[S]] = C.By[S];
  return Result;
}

bool fromJSON(const json::Value &V, FunctionFigures &F, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("name", F.Name) && O.map("kernel", F.IsKernel) && O.map("code", F.Code) &&
         O.mapOptional("simulated", F.Simulated) && O.mapOptional("opcodes", F.Opcodes);
}

bool fromJSON(const json::Value &V, Measurement &M, json::Path P) {
  json::ObjectMapper O(V, P);
  M.Taken = true;
  return O && O.map("failure", M.Failure) &&
         (M.Failure || (O.map("cost", M.Cost) && O.map("functions", M.Functions) &&
                        O.map("simulation_failure", M.SimulationFailure)));
}

bool fromJSON(const json::Value &V, Comparison &C, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("file", C.File) && O.map("gpu", C.Gpu) && O.mapOptional("digest", C.Digest) &&
         O.map(SelectorNames[Wavesel], C.By[Wavesel]) && O.map(SelectorNames[Dag], C.By[Dag]) &&
         O.mapOptional(SelectorNames[Stock], C.By[Stock]);
}

} // namespace wavesel::bench
