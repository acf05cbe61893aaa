// The table of guards.

#include "guards/Guards.h"

#include "guards/ir/Passes.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

static constexpr Guard Table[] = {
    {createGuardMaskedIdsPass, Guard::Before, "pre-isel-intrinsic-lowering",
     "`id & mask` counts as uniform although the mask diverges",
     "cases/answers/id-and-lane-mask-as-index.ll"},
    {createGuardReductionPass, Guard::Before, "expand-ir-insts",
     "A wave's sum, difference or xor of a constant is folded to that constant",
     "cases/answers/reduce-constant.ll"},
    {createGuardBitcastsPass, Guard::Before, "expand-ir-insts",
     "A cast of a constant vector is folded wrongly if neither element size divides the other",
     "cases/answers/uneven-bitcasts.ll"},
    {createGuardMultisamplePass, Guard::Before, "amdgpu-image-intrinsic-opt",
     "Multisample loads of different channels are merged", "lit/guards/multisample.ll"},
    {createHideAtomicsPass, Guard::Before, "amdgpu-atomic-optimizer",
     "Float atomics are combined into a total that no order of them gives",
     "cases/answers/atomic-fsub-uniform-overflow.ll"},
    {createShowAtomicsPass, Guard::After, "amdgpu-atomic-optimizer",
     "The same: this undoes what the guard before the pass did",
     "cases/answers/atomic-fsub-uniform-overflow.ll"},
    {createGuardAllocasPass, Guard::Before, "amdgpu-promote-alloca",
     "A pointer into a variable that moves to LDS loses its offset, or escapes unseen",
     "cases/answers/alloca-in-lds.ll"},
    {createGuardLocalArraysPass, Guard::Before, "amdgpu-promote-alloca",
     "Under PAL an array in LDS is indexed by whatever the kernel's arguments hold",
     "lit/guards/local-arrays.ll"},
    {createGuardDivisionPass, Guard::Before, "amdgpu-codegenprepare",
     "A narrowed division wraps, or is one too large", "cases/answers/division-of-24-bits.ll"},
    {createGuardPhisPass, Guard::Before, "amdgpu-codegenprepare",
     "Vector phis are split unless the process has -global-isel", "api/CompilerTest.cpp"},
    {createGuardFatPointersPass, Guard::Before, "amdgpu-lower-buffer-fat-pointers",
     "Fat pointers and padded arrays change their layout, and some accesses their meaning",
     "cases/answers/fat-pointer-layouts.ll"},
    {createGuardMaskedIdsPass, Guard::Before, "amdgpu-unify-divergent-exit-nodes",
     "The same, for a mask that has come to light since",
     "cases/answers/id-and-lane-mask-as-index.ll"},
    {createGuardIrreduciblePass, Guard::Before, "fix-irreducible",
     "Edges and the inputs of phis are lost", "cases/answers/irreducible-nested-entries.ll",
     "https://github.com/llvm/llvm-project/pull/206057"},
    {createGuardStructurizerPass, Guard::Before, "structurizecfg",
     "A phi's free input is hoisted, and some paths then get the wrong value",
     "cases/replays/hoisted-phi-input.ll"},
    {createGuardLoopHeadersPass, Guard::After, "structurizecfg",
     "Nested loops share a header, and lanes are lost between them",
     "cases/replays/loops-share-a-header.ll"},
    {createGuardAcquiresPass, Guard::After, "amdgpu-annotate-uniform",
     "A load after an acquire goes through the scalar cache",
     "cases/answers/load-after-acquiring-lock.ll"},

    {createGuardDppPass, Guard::Before, "gcn-dpp-combine",
     "DPP is given to instructions that lack it, or that later passes commute",
     "cases/answers/dpp-users.ll", "https://github.com/llvm/llvm-project/pull/216835"},
    {createGuardSdwaPass, Guard::After, "si-peephole-sdwa",
     "On gfx9 a select reads an SGPR as well as VCC", "lit/codegen/encodable.ll"},
    {createGuardFrameIndicesPass, Guard::Before, "phi-node-elimination",
     "The computation of a stack address overwrites a live SCC",
     "cases/answers/stack-ping-pong-buffers.ll",
     "https://github.com/llvm/llvm-project/pull/223789"},
    {createGuardDebugPass, Guard::Before, "phi-node-elimination",
     "A DBG_VALUE is taken for an instruction", ""},
    {createGuardMasksPass, Guard::Before, "si-lower-control-flow",
     "The wrong source of a nest of scalar `and` or `or` is dropped after a join",
     "cases/answers/logic-after-join.ll"},
};

llvm::ArrayRef<Guard> wavesel::guards() { return Table; }
