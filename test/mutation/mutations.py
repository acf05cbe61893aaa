"""Deliberate breaks of the selector, each a change within one line that makes wrong code."""

from typing import NamedTuple


class Mutation(NamedTuple):
    name: str
    file: str
    old: str  # Occurs exactly once in the file.
    new: str
    likely: str = "^fuzz-gfx942-O2"  # The tests to try first.


KERNELS = "^coverage-rules"
ANSWERS = "^answers-gfx1100"
REPLAYS = "^replay-"

FAMILIES = {
    "Table rows": [
        Mutation("unsigned-scalar-min", "gisel/target/Operations.cpp", "{S_MIN_I32}", "{S_MIN_U32}",
                 "^fuzz-gfx942-O0"),
        Mutation("unreversed-shift", "gisel/target/Operations.cpp",
                 "{V_ASHRREV_I32_e64}, Reversed}", "{V_ASHRREV_I32_e64}}"),
        Mutation("wrong-cube-axis", "gisel/target/Operations.cpp",
                 "{V_CUBESC_F32_e64,", "{V_CUBETC_F32_e64,", KERNELS),
    ],
    "Legalizer expansions": [
        Mutation("magic-without-add", "legalizer/arithmetic/Division.cpp",
                 "if (Magic.IsAdd)", "if (false)"),
        Mutation("remainder-sign", "legalizer/arithmetic/Division.cpp",
                 "WithSign(R, XSign)", "WithSign(R, YSign)",
                 "^fuzz-gfx942-O0"),
        Mutation("wide-carry-dropped", "legalizer/arithmetic/WideInteger.cpp",
                 "{Top, B.word(0), Carry}", "{Top, B.word(0), B.boolean(false)}"),
    ],
    "Known bits": [
        Mutation("or-knows-too-much", "gisel/analysis/KnownTransfer.h",
                 "A.Zero & B.Zero, A.One | B.One", "A.Zero | B.Zero, A.One | B.One"),
        Mutation("sum-keeps-sign-bits", "gisel/analysis/KnownArithmetic.h",
                 "std::min(A.SignBits, B.SignBits) - 1", "std::min(A.SignBits, B.SignBits)"),
        Mutation("shift-keeps-sign-bits", "gisel/analysis/KnownArithmetic.h",
                 "A.SignBits - N", "A.SignBits", "^fuzz-gfx1100-O0"),
    ],
    "Divergence": [
        Mutation("uniform-join", "regbank/Divergence.cpp", "if (IsOneValue)", "if (true)", ANSWERS),
        Mutation("no-temporal-divergence", "regbank/Divergence.cpp",
                 "!Flow.hasDivergentLoops() ||", "true ||", ANSWERS),
        Mutation("uniform-private-load", "regbank/Divergence.cpp",
                 "S == Space::Private || S == Space::Flat", "S == Space::Flat", ANSWERS),
    ],
    "Lane masks": [
        Mutation("skipping-lanes-lost", "regbank/LaneMasks.cpp",
                 "Input.value(), Skipped,", "Input.value(), Input.value(),"),
        Mutation("earlier-trips-lost", "regbank/LaneMasks.cpp",
                 "Bool), Earlier, D);", "Bool), Nothing, D);", REPLAYS),
        Mutation("merge-keeps-old-bits", "selector/rules/Lane.cpp",
                 "S.make(AndNot, {Inactive, S.exec()})", "Inactive"),
    ],
    "Waterfall loops": [
        Mutation("lanes-stay-off", "regbank/Waterfall.cpp",
                 ".addDef(G.exec()).addUse(AllLanes)", ".addDef(G.exec()).addUse(Sharing)",
                 REPLAYS),
        Mutation("one-trip-for-all", "regbank/Waterfall.cpp",
                 ".addUse(Own)", ".addUse(Scalar)", REPLAYS),
    ],
    "Folds": [
        Mutation("multiply-25-bits", "selector/folds/Integers.cpp",
                 "&& fits(B, 24))", "&& fits(B, 25))"),
        Mutation("median-of-any-bounds", "selector/folds/Medians.cpp",
                 "Signed ? asSigned(K) <= asSigned(L)", "Signed ? Term(1)", "^fuzz-gfx1100-O0"),
        Mutation("contract-any-product", "selector/folds/MultiplyAdd.cpp",
                 "contracts(Root) && contracts(fmul(A, B))", "contracts(Root)", ANSWERS),
        Mutation("min-max-swapped", "selector/folds/Ternary.cpp",
                 "V_MAXMIN_U32_e64,", "V_MINMAX_U32_e64,", "^coverage-patterns"),
    ],
    "Addressing": [
        Mutation("wide-index", "selector/rules/memory/Address.cpp",
                 "S.Facts[Wide].activeBits() <= 32", "S.Facts[Wide].activeBits() <= 64"),
        Mutation("any-or-is-a-sum", "gisel/analysis/Sums.h",
                 "Or->getFlag(MachineInstr::Disjoint)", "true", ANSWERS),
        Mutation("large-offset-twice", "selector/rules/memory/Address.cpp",
                 "S.source(R), Offset - Rest}", "S.source(R), Offset}"),
    ],
    "Atomics": [
        Mutation("unsigned-atomic-max", "selector/rules/memory/Atomic.cpp",
                 "SMAX,    MAX,   I", "UMAX, MAX, U"),
        Mutation("swap-operands-swapped", "selector/rules/memory/Atomic.cpp",
                 "Bank::Vector, {New, Expected}", "Bank::Vector, {Expected, New}"),
        Mutation("lds-swap-as-on-gfx9", "selector/rules/memory/Atomic.cpp",
                 "Data = {New, Expected};", "Data = {Expected, New};", "^fuzz-gfx1100-O2"),
    ],
}
