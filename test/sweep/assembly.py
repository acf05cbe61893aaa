"""Inline assembly with each constraint on each type. The text is a comment."""

from collections.abc import Iterable
from itertools import product

from forms import FLOATS, Case, Family, bits_of, kernels, length_of, pointer, vectors

TYPES = ["i1", "i8", "i16", "i32", "i64", "i128", "ptr", pointer(3), pointer(8), *FLOATS,
         *vectors("i8", 4), *vectors("i16", 2, 3, 4, 32), *vectors("i32", 1, 3, 5, 12, 16, 32),
         *vectors("i64", 2, 3, 8), *vectors("ptr", 2), *vectors(pointer(3), 3)]
IMMEDIATES = {"i n X I J A B C ^DA ^DB": ["i16 -4", "i32 1", "i64 -16"],
              "A": ["half 0.5", "float -4.0", "double 1.0", "<2 x i16> splat (i16 1)"],
              "i X": ["i1 true", "ptr @_k", "ptr getelementptr (i8, ptr @_k, i64 4)", "float 2.0",
                      "ptr null", "ptr inttoptr (i64 4 to ptr)"],
              "v s vi sI v|s X": ["i32 7", "i32 poison", "i32 %id", "double 1.5", "ptr @_k"]}


def asm(result: str, constraints: str, arguments: str, text: str = "$0") -> str:
    return (f'{"%r = " * (result != "void")}call {result} asm sideeffect "// {text}", '
            f'"{constraints}"({arguments})')


def registers() -> Iterable[Case]:
    for ty in TYPES:
        words = -(-bits_of(ty) * (length_of(ty) or 1) // 32)
        fixed = [f"{{{bank}[8:{7 + words}]}}" if words > 1 else f"{{{bank}8}}" for bank in "vsa"]
        for code in ["v", "s", "a", "r", "^VA", *fixed]:
            yield from kernels(f"in/{code}/{ty}", "void", [ty], asm("void", code, f"{ty} %a"))
            yield next(iter(kernels(f"out/{code}/{ty}", ty, [], asm(ty, f"={code}", ""))))
            yield from kernels(f"tied/{code}/{ty}", ty, [ty], asm(ty, f"=&{code},0", f"{ty} %a"))
        yield from kernels(f"pair/{ty}", f"{{{ty}, {ty}}}", [ty],
                           asm(f"{{{ty}, {ty}}}", "=v,=s,v", f"{ty} %a"))
    for name, ty in [("m0", "i32"), ("vcc", "i64"), ("vcc", "i1"), ("vcc_lo", "i32"),
                     ("exec", "i64"), ("exec_lo", "i32"), ("scc", "i32"), ("scc", "i1"),
                     ("v1", "i64"), ("s4", "<4 x i32>"), ("v[2:3]", "i32"), ("v[4]", "i32")]:
        yield from kernels(f"in/{name}/{ty}", "void", [ty], asm("void", f"{{{name}}}", f"{ty} %a"))
        yield next(iter(kernels(f"out/{name}/{ty}", ty, [], asm(ty, f"={{{name}}}", ""))))
    for name in "memory", "vcc", "scc", "m0", "exec", "v255", "s[4:7]", "a3", "flat_scratch", "cc":
        yield from kernels(f"clobber/{name}", "i32", ["i32"],
                           asm("void", f"~{{{name}}}", "", "") + "; %r = add i32 %a, 1")
    for code in "=*v", "=*s", "*v", "=*m":
        yield from kernels(f"indirect/{code}", "void", [],
                           asm("void", code, f"{pointer(1)} elementtype(i32) %to"))


def immediates() -> Iterable[Case]:
    for codes, operands in IMMEDIATES.items():
        for code, operand in product(codes.split(), operands):
            yield next(iter(kernels(f"{code}/{operand}", "void", [], asm("void", code, operand))))


FAMILIES: dict[str, Family] = {"asm": registers, "asm-constant": immediates}
