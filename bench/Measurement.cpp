// Converts measurements to and from JSON. Names and messages are bytes, and JSON wants UTF-8.

#include "bench/Measurement.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace wavesel::bench {

const FunctionFigures *Measurement::function(StringRef Name) const {
  auto Found = find_if(Functions, [&](const FunctionFigures &F) { return F.Name == Name; });
  return Found == Functions.end() ? nullptr : &*Found;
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
  for (Selector S : Selectors)
    Result[SelectorNames[S]] = C.By[S];
  return Result;
}

bool fromJSON(const json::Value &V, FunctionFigures &F, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("name", F.Name) && O.map("kernel", F.IsKernel) && O.map("code", F.Code);
}

bool fromJSON(const json::Value &V, Measurement &M, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("cost", M.Cost) && O.map("functions", M.Functions);
}

} // namespace wavesel::bench
