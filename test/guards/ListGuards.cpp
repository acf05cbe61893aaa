// wavesel-list-guards: prints the table of guards for check-guards, a row a line.

#include "guards/Guards.h"

#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace wavesel;

/// The pass to toggle: the guard, or the pass of LLVM's that is left out.
static StringRef argumentOf(const Guard &G) {
  if (!G.Create)
    return G.Anchor;
  const std::unique_ptr<Pass> P(G.Create());
  return Pass::lookupPassInfo(P->getPassID())->getPassArgument();
}

int main() {
  for (const Guard &G : guards())
    outs() << argumentOf(G) << '\t'
           << (G.Side == Guard::Before  ? "before"
               : G.Side == Guard::After ? "after"
                                        : "without")
           << '\t' << G.Anchor << '\t' << G.Reproducer << '\t' << G.Fault << '\n';
}
