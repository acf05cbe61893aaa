"""Rows for the conversions of floats of 8 bits or fewer, with each choice of a byte or a half."""

from itertools import product

from notation import Row

# The operands' letters for one number, for a pair and for 32 of each type.
LARGE = {"f32": ("float", "%x", "%o", "%l32"), "f16": ("half", "%h", "%r", "%l16"),
         "bf16": ("bfloat", "%g", "%u", "%lb")}
BYTE = [f"i32 {byte}" for byte in range(4)]
HALF = ["i1 false", "i1 true"]
SCALE = "float %z"


def convert(result: str, name: str, operands: str, *picks: list[str]) -> list[Row]:
    return [(result, f"{result} @amdgcn.cvt.{name}({', '.join([operands, *chosen])})")
            for chosen in product(*picks)]


def plain(small: str) -> list[Row]:
    return [*convert("float", f"f32.{small}", "i32 %a", BYTE),
            *convert("<2 x float>", f"pk.f32.{small}", "i32 %a", HALF),
            *convert("i32", f"pk.{small}.f32", "float %x, float %y, i32 %a", HALF),
            *convert("i32", f"sr.{small}.f32", "float %x, i32 %b, i32 %a", BYTE)]


def scaled(large: str) -> list[Row]:
    ty, one, pair, many = LARGE[large]
    one, pair, many = f"{ty} {one}", f"<2 x {ty}> {pair}", f"<32 x {ty}> {many}"
    two = "float %x, float %y" if large == "f32" else pair
    rows = [*convert(f"<2 x {ty}>", f"scalef32.pk.{large}.fp4", f"i32 %a, {SCALE}", BYTE),
            *convert("i32", f"scalef32.pk.fp4.{large}", f"i32 %a, {two}, {SCALE}", BYTE),
            # The DAG loses the other bytes, so a known answer checks those.
            *((result, f"{steps}; and i32 $1, {255 << 8 * byte}") for byte, (result, steps) in
              enumerate(convert("i32", f"scalef32.sr.pk.fp4.{large}",
                                f"i32 %a, {pair}, i32 %b, {SCALE}", BYTE)))]
    for small in "fp8", "bf8":
        rows += convert(f"<2 x {ty}>", f"scalef32.pk.{large}.{small}", f"i32 %a, {SCALE}", HALF)
        rows += convert("<2 x i16>", f"scalef32.pk.{small}.{large}",
                        f"<2 x i16> %m, {two}, {SCALE}", HALF)
        rows += convert("i32", f"scalef32.sr.{small}.{large}", f"i32 %a, {one}, i32 %b, {SCALE}",
                        BYTE)
    for small in "fp6", "bf6":
        rows += convert(f"<32 x {ty}>", f"scalef32.pk32.{large}.{small}", f"<6 x i32> %l6, {SCALE}")
        rows += convert("<6 x i32>", f"scalef32.sr.pk32.{small}.{large}",
                        f"{many}, i32 %b, {SCALE}")
        rows += (convert("<6 x i32>", f"scalef32.2xpk16.{small}.f32",
                         f"<16 x float> %lx, <16 x float> %ly, {SCALE}") if large == "f32" else
                 convert("<6 x i32>", f"scalef32.pk32.{small}.{large}", f"{many}, {SCALE}"))
    return rows


PLAIN: list[Row] = plain("fp8") + plain("bf8")

GFX950: list[Row] = [
    *(row for large in LARGE for row in scaled(large)),
    *(row for small in ("fp8", "bf8") for row in [
        *convert("float", f"scalef32.f32.{small}", f"i32 %a, {SCALE}", BYTE),
        *convert("<2 x half>", f"scalef32.f16.{small}", f"<2 x half> %r, i32 %a, {SCALE}", BYTE,
                 HALF)]),
    *convert("<2 x half>", "sr.f16.f32", "<2 x half> %r, float %x, i32 %a", HALF),
    *convert("<2 x bfloat>", "sr.bf16.f32", "<2 x bfloat> %u, float %x, i32 %a", HALF),
]
