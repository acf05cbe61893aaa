// The table of guards.

#include "guards/Guards.h"

#include "guards/ir/Passes.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

static constexpr Guard Table[] = {
    {createGuardReductionPass, Guard::Before, "expand-ir-insts",
     "A wave's sum, difference or xor of a constant is folded to that constant",
     "cases/answers/reduce-constant.ll"},
    {createGuardDivisionPass, Guard::Before, "amdgpu-codegenprepare",
     "A narrowed division wraps, or is one too large", "cases/answers/division-of-24-bits.ll"},
    {createGuardPhisPass, Guard::Before, "amdgpu-codegenprepare",
     "Vector phis are split unless the process has -global-isel", "api/CompilerTest.cpp"},
    {createGuardStructurizerPass, Guard::Before, "structurizecfg",
     "A phi's free input is hoisted, and some paths then get the wrong value",
     "cases/replays/hoisted-phi-input.ll"},

    {createGuardDppPass, Guard::Before, "gcn-dpp-combine",
     "DPP is given to instructions that lack it, or that later passes commute",
     "cases/answers/dpp-users.ll"},
    {createGuardSdwaPass, Guard::After, "si-peephole-sdwa",
     "On gfx9 a select reads an SGPR as well as VCC", "lit/codegen/encodable.ll"},
    {createGuardDebugPass, Guard::Before, "phi-node-elimination",
     "A DBG_VALUE is taken for an instruction", ""},
    {createGuardMasksPass, Guard::Before, "si-lower-control-flow",
     "The wrong source of a nest of scalar `and` or `or` is dropped after a join",
     "cases/answers/logic-after-join.ll"},
};

llvm::ArrayRef<Guard> wavesel::guards() { return Table; }
