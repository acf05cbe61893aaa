// A diagnostic handler that stands in front of the host's for one compilation.

#include "driver/Diagnostics.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LLVMContext.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// The name under which the IRTranslator says what it refuses, but only in a remark.
constexpr StringLiteral Translator = "gisel-irtranslator";

struct Collector : DiagnosticHandler {
  DiagnosticHandler &Host;
  Output &Result;
  /// Every pass that reads a bad attribute complains of it.
  SetVector<std::string, SmallVector<std::string>, StringSet<>> Errors;
  std::string Refusal;

  Collector(DiagnosticHandler &Host, Output &Result) : Host(Host), Result(Result) {}

  bool handleDiagnostics(const DiagnosticInfo &DI) override {
    if (const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&DI)) {
      if (Remark->getPassName() == Translator) {
        Refusal = Remark->getMsg();
        return true;
      }
      if (DI.getSeverity() == DS_Remark)
        return !Remark->isEnabled() || Host.handleDiagnostics(DI);
    }
    if (const auto *Fallback = dyn_cast<DiagnosticInfoISelFallback>(&DI)) {
      Result.FellBack.push_back(Fallback->getFunction().getName().str());
      Refusal.clear();
      return true;
    }
    std::string Text;
    raw_string_ostream OS(Text);
    DiagnosticPrinterRawOStream Printer(OS);
    DI.print(Printer);
    StringRef Said = StringRef(Text).trim();
    // That is LLVM's place for code without debug info.
    if (Said.consume_front("<unknown>:"))
      Said = Said.split(' ').second;
    Text = Said.str();
    if (DI.getSeverity() != DS_Error)
      Result.Warnings.push_back(Text);
    else
      Errors.insert(Refusal.empty() ? Text : Text + ": " + std::exchange(Refusal, ""));
    return true;
  }

  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Host.isAnalysisRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Host.isMissedOptRemarkEnabled(Pass);
  }
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Host.isPassedOptRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override { return Host.isAnyRemarkEnabled(); }
};

} // namespace

Error wavesel::collectDiagnostics(LLVMContext &Context, Output &Result, function_ref<void()> Run) {
  std::unique_ptr<DiagnosticHandler> Host = Context.getDiagnosticHandler();
  auto Own = std::make_unique<Collector>(*Host, Result);
  const Collector &Collected = *Own;
  Context.setDiagnosticHandler(std::move(Own));
  Run();
  const std::string Errors = join(Collected.Errors, "\n");
  Context.setDiagnosticHandler(std::move(Host));
  return Errors.empty() ? Error::success() : createStringError(Twine(Errors));
}
