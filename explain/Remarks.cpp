// One remark for each finding, with the chain in its arguments; a waterfall loop may be an error
// too.

#include "explain/Remarks.h"

#include "explain/Chain.h"
#include "explain/Explainer.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Remarks/RemarkStreamer.h"

using namespace wavesel;

static constexpr const char *PassName = "wavesel";

bool wavesel::wantsRemarks(LLVMContext &Context) {
  remarks::RemarkStreamer *File = Context.getMainRemarkStreamer();
  return (File && File->matchesFilter(PassName)) ||
         Context.getDiagHandlerPtr()->isAnalysisRemarkEnabled(PassName);
}

static DiagnosticLocation locationOf(const Snapshot &S, unsigned Line, const Function &F) {
  const DILocation *At = S.Facts[Line].Location;
  while (At && !At->getLine())
    At = At->getInlinedAt();
  return At ? DiagnosticLocation(DebugLoc(At)) : DiagnosticLocation(F.getSubprogram());
}

void wavesel::diagnoseFindings(const Snapshot &S, const Function &F, const Settings &Asked) {
  using Piece = DiagnosticInfoOptimizationBase::Argument;
  const Chains Chain(S.E);
  for (const Explanation::Finding &Found : S.E.Findings) {
    const DiagnosticLocation At = locationOf(S, Found.At, F);
    OptimizationRemarkAnalysis Remark(PassName, Found.Kind, At, &F.getEntryBlock());
    Remark << Piece("Message", Found.Message);
    for (const auto [Line, LeftOut] : Chain.walk(Found.At, Found.Cause, Chains::Short)) {
      const Explanation::Line &L = S.E.Lines[Line];
      Remark << (LeftOut ? "\n  ...\n  " : "\n  ");
      Piece Note("Note", L.Note);
      if (!L.Places.empty()) {
        Remark << (L.Places[0].File + ":" + Twine(L.Places[0].Line) + ": ").str();
        Note.Loc = locationOf(S, Line, F);
      }
      Remark << Note;
    }
    if (!Found.Advice.empty())
      Remark << "\n  fix: " << Piece("Advice", Found.Advice);

    if (Found.Kind == "waterfall" && Asked.OnWaterfall != Settings::Allow)
      F.getContext().diagnose(DiagnosticInfoUnsupported(
          F, Remark.getMsg(), At, Asked.OnWaterfall == Settings::Warn ? DS_Warning : DS_Error));
    Remark << DiagnosticInfoOptimizationBase::setExtraArgs() << Piece("Root", Found.Root)
           << Piece("LoopDepth", Found.LoopDepth);
    if (Asked.EmitsRemarks)
      F.getContext().diagnose(Remark);
  }
}
