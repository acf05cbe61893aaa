"""The instructions that check-ways draws from, as MIR, by GPU.

`<a|b>` stands for one of its choices. Registers are few, so that instructions often share one.
"""

import random
import re
from typing import NamedTuple

ALL, CDNA, CDNA2_ON, RDNA3_ON = ".*", "gfx9(08|0a|42|50)", "gfx9(0a|42|50)", "gfx1[12].."
UP_TO_RDNA2 = "gfx(9|10).."
V, A, S = "$vgpr<0|0|1|2|4|32|33>", "$agpr<0|1|2|4|32>", "$sgpr<4|5|8>"
EXEC = ", implicit $exec"
MODE = ", implicit $mode" + EXEC


class Family(NamedTuple):
    """Instructions that have hazards with each other, or with the plain ones."""
    gpus: str
    rows: list[str]
    waves: tuple[int, ...] = (32, 64)


def tuples(words: int, *starts: int, bank: str = "v") -> str:
    return "<" + "|".join("$" + "_".join(f"{bank}gpr{start + word}" for word in range(words))
                          for start in starts) + ">"


def mfma(gpus: str, name: str, sums: int, factors: int) -> list[Family]:
    """Short results also overlap in part. gfx908 has its results in AGPRs."""
    starts = (0, 0, 32, 2, 4) if sums <= 4 else (0, 0, 32)
    return [Family(f"(?={only}){gpus}", [
        f"{tuples(sums, *starts, bank=bank)} = V_MFMA_{name}{form}_e64 "
        f"{tuples(factors, 72, 72, 72, 0, 32)}, {tuples(factors, 72)}, {addend}, 0, 0, 0{MODE}"
        for addend in ("0", *[tuples(sums, *starts, bank=bank)] * 2)])
        for only, bank, form in (("gfx908", "a", ""), (CDNA2_ON, "v", "_vgprcd"))]


def wmma(gpus: str, name: str, factors: int, controls: str) -> Family:
    return Family(gpus, [f"{sums} = V_WMMA_{name} 8, {tuples(factors, 0, 32, 72)}, "
                         f"8, {tuples(factors, 72)}, 8, {sums}, {controls}{EXEC}"
                         for sums in (tuples(8, 0), tuples(8, 32))], waves=(32,))


def parameters(gpus: str, load: str) -> Family:
    return Family(gpus, [*[f"{V} = {load}, implicit $m0{EXEC}"] * 2,
                         f"{V} = V_ADD_F32_e32 {V}, {V}{MODE}"])


# These only make one way longer than another. Some look like an instruction and take no time.
FILLERS = [*["$sgpr40 = S_MOV_B32 0", f"$vgpr80 = V_MOV_B32_e32 0{EXEC}"] * 6,
           "S_NOP 1", "$vgpr90 = IMPLICIT_DEF", 'INLINEASM &"", 1']

# Every function may have these.
PLAIN = [
    Family(ALL, [f"{V} = V_MOV_B32_e32 {V}{EXEC}", f"$vgpr70 = V_MOV_B32_e32 {V}{EXEC}",
                 f"{V} = V_MOV_B32_e32 1{EXEC}", f"DS_WRITE_B32_gfx9 $vgpr71, {V}, 0, 0{EXEC}"]),
    Family(CDNA, [f"GLOBAL_STORE_DWORD $vgpr72_vgpr73, {V}, 0, 0{EXEC}"]),
    Family("gfx908", [f"{V} = V_ACCVGPR_READ_B32_e64 {A}{EXEC}",
                      f"{A} = V_ACCVGPR_WRITE_B32_e64 {V}{EXEC}"] * 2),
    Family(CDNA2_ON, ["$vgpr76_vgpr77 = V_FMA_F64_e64 0, $vgpr0_vgpr1, 0, $vgpr72_vgpr73, "
                      f"0, 0, 0, 0{MODE}"]),
]

FAMILIES = [
    Family(UP_TO_RDNA2, [f"{S} = V_READFIRSTLANE_B32 {V}{EXEC}", f"{S} = S_MOV_B32 1",
                         f"$sgpr20 = V_READLANE_B32 {V}, {S}",
                         f"GLOBAL_STORE_DWORD_SADDR $vgpr71, {V}, $sgpr4_sgpr5, 0, 0{EXEC}"]),
    Family(UP_TO_RDNA2, [f"V_CMP_EQ_U32_e32 0, {V}, implicit-def $vcc{EXEC}",
                         "$vgpr70 = V_DIV_FMAS_F32_e64 0, $vgpr72, 0, $vgpr72, 0, $vgpr72, 0, 0, "
                         f"implicit $vcc{MODE}"]),
    Family(UP_TO_RDNA2, ["S_SETREG_B32 $sgpr30, 3, implicit-def $mode, implicit $mode",
                         "$sgpr31 = S_GETREG_B32 3, implicit $mode"]),
    Family(UP_TO_RDNA2, [f"GLOBAL_STORE_DWORDX4 $vgpr72_vgpr73, {tuples(4, 0)}, 0, 0{EXEC}"]),
    Family("gfx9..", [f"V_CMPX_EQ_U32_e32 0, {V}, implicit-def $vcc, implicit-def $exec{EXEC}",
                      f"$vgpr70 = V_MOV_B32_dpp $vgpr70, {V}, 1, 15, 15, 0{EXEC}"]),
    Family("gfx10..", [f"GLOBAL_ATOMIC_FMAX $vgpr72_vgpr73, $vgpr71, 0, 0{EXEC}",
                       "S_DENORM_MODE 0, implicit-def $mode, implicit $mode"] * 3),
    Family(ALL, [f"{V} = V_SQRT_F32_e32 {V}{MODE}"]),
    Family(CDNA, [f"{V} = V_DOT4_<I32_I8|U32_U8> 8, {V}, 8, $vgpr72, 8, {V}, 0, 0, 0{EXEC}"]),
    *mfma(CDNA, "F32_<4X4X1|16X16X4>F32", 4, 1),
    *mfma(CDNA, "F32_<16X16X1|32X32X2>F32", 16, 1),
    *mfma(CDNA, "F32_32X32X1F32", 32, 1),
    *mfma(CDNA, "F32_<4X4X4|16X16X16>F16", 4, 2),
    *mfma(CDNA, "F32_32X32X8F16", 16, 2),
    *mfma(CDNA2_ON, "F64_4X4X4F64", 2, 2),
    *mfma(CDNA2_ON, "F64_16X16X4F64", 8, 2),
    *mfma("gfx950", "F32_16X16X32_F16", 4, 4),
    wmma("gfx11..", "F32_16X16X16_F16_twoaddr_w32", 8, "0, 0"),
    wmma("gfx120.", "F32_16X16X16_F16_w32_twoaddr", 4, "0, 0"),
    wmma("gfx125.", "F32_16X16X32_BF16_w32_twoaddr", 8, "0, 0, 0, 0"),
    parameters("gfx11..", "LDS_PARAM_LOAD 0, 0, 0"),
    parameters("gfx120.", "DS_PARAM_LOAD 0, 0, 0, 1"),
    Family(RDNA3_ON, [f"{V} = V_ADD_F32_e32 {V}, {V}{MODE}", "$exec = S_MOV_B64 -1"], waves=(64,)),
    Family("gfx125.", ["$sgpr<102|103> = S_MOV_B32 0",
                       f"$sgpr<42|102|103> = V_READFIRSTLANE_B32 $vgpr72{EXEC}",
                       "$sgpr10 = S_MOV_B32 $src_flat_scratch_base_<lo|hi>",
                       "$sgpr10_sgpr11 = S_MOV_B64 $src_flat_scratch_base",
                       f"$vgpr70 = V_MOV_B32_e32 $src_flat_scratch_base_hi{EXEC}",
                       "$sgpr41 = S_GETREG_B32 3, implicit $mode",
                       "S_CMP_EQ_U32 $sgpr1, 0, implicit-def $scc",
                       f"V_CMP_EQ_U32_e32 0, $vgpr72, implicit-def $vcc{EXEC}"]),
]


def rows_for(families: list[Family], gpu: str, wave: int) -> list[list[str]]:
    return [each.rows for each in families if re.fullmatch(each.gpus, gpu) and wave in each.waves]


def draw(rows: list[str], rng: random.Random) -> str:
    def choose(choices: re.Match[str]) -> str:
        return rng.choice(str(choices[1]).split("|"))
    return re.sub("<(.*?)>", choose, rng.choice(rows))
