"""Types, and the kernel around a case's instructions. A case's globals begin with `@_`."""

import re
from collections.abc import Callable, Iterable

Case = tuple[str, str]
Family = Callable[[], Iterable[Case]]

FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "fp128": 128}
POINTER_BITS = {0: 64, 1: 64, 2: 32, 3: 32, 4: 64, 5: 32, 6: 32, 7: 160, 8: 128, 9: 192, 999: 64}


def pointer(space: int) -> str:
    return f"ptr addrspace({space})"


def vectors(element: str, *lengths: int) -> list[str]:
    return [f"<{length} x {element}>" for length in lengths]


INTEGERS = [
    *(f"i{bits}" for bits in (1, 2, 7, 8, 16, 17, 24, 32, 33, 48, 64, 65, 96, 128, 129, 256)),
    *vectors("i1", 1, 3, 8), *vectors("i4", 3), *vectors("i8", 2, 3, 5, 16),
    *vectors("i16", 1, 2, 3, 7), *vectors("i24", 2), *vectors("i32", 1, 3, 13),
    *vectors("i48", 3), *vectors("i64", 1, 3), *vectors("i65", 2), *vectors("i128", 2)]
FLOATS = [
    "half", "bfloat", "float", "double", *vectors("half", 1, 2, 3, 5),
    *vectors("bfloat", 1, 2, 3, 5), *vectors("float", 1, 2, 3), *vectors("double", 1, 3)]
POINTERS = [*map(pointer, (0, 1, 2, 3, 4, 5, 6, 7, 8, 999)), *vectors("ptr", 1, 3),
            *vectors(pointer(3), 2, 5), *vectors(pointer(7), 2), *vectors(pointer(8), 2)]
LARGE = ["i1024", "i1057", "fp128", *vectors("i1", 33, 64, 128), *vectors("i8", 33, 128),
         *vectors("i16", 32, 65), *vectors("half", 17, 64), *vectors("bfloat", 16, 33),
         *vectors("i32", 9, 15, 17, 32, 33, 64), *vectors("float", 12, 32),
         *vectors("i64", 7, 16, 17), *vectors("double", 5, 15), *vectors("ptr", 16)]
AGGREGATES = ["{}", "[0 x i32]", "{i8, i32}", "<{i8, i64}>", "{i1, half, <3 x i8>}", "[5 x i16]",
              "[33 x i32]", "{ptr, [2 x {bfloat, <3 x bfloat>}], {}}", "{ptr addrspace(7), i128}"]
VALUES = [*INTEGERS, *FLOATS, *POINTERS, *LARGE]


def length_of(ty: str) -> int:
    """Zero for a scalar."""
    return int(ty[1:].split()[0]) if re.match(r"<\d", ty) else 0


def element_of(ty: str) -> str:
    return ty[:-1].split(" x ")[1] if length_of(ty) else ty


def shaped(ty: str, element: str) -> str:
    return f"<{length_of(ty)} x {element}>" if length_of(ty) else element


def bits_of(ty: str) -> int:
    """Of one element."""
    element = element_of(ty)
    number = int(re.sub(r"\D", "", element) or 0)
    return POINTER_BITS[number] if element.startswith("ptr") else FLOAT_BITS.get(element, number)


def splat(ty: str, value: object) -> str:
    return f"splat ({element_of(ty)} {value})" if length_of(ty) else str(value)


def lines(body: str) -> str:
    """Statements are separated by `; `, and `@name(` calls `llvm.name`."""
    return re.sub(r"@(?=[a-z])", "@llvm.", body.replace("; ", "\n  "))


def kernels(name: str, result: str, sources: list[str], body: str, around: str = "",
            attributes: str = "") -> Iterable[Case]:
    """`body` makes `%r` from `%a`, `%b` and so on, which are uniform in one case and not in the
    other. `around` is IR outside the kernel."""
    for kind, index in ("uniform", "0"), ("divergent", "%id"):
        loads = "".join(
            f"%{letter}.p = getelementptr [2048 x i8], {pointer(1)} %in, i32 {index}, "
            f"i32 {512 * at}; %{letter} = load {ty}, {pointer(1)} %{letter}.p, align 16; "
            for at, (letter, ty) in enumerate(zip("abcd", sources)))
        store = f"store {result} %r, {pointer(1)} %to, align 16; " if result != "void" else ""
        yield f"{name}/{kind}".replace(" ", ""), lines(
            f"{around}\ndefine amdgpu_kernel void @_k({pointer(1)} noalias %out, "
            f"{pointer(1)} noalias %in) {attributes} {{\nentry:; "
            f"%id = call i32 @amdgcn.workitem.id.x(); "
            f"%to = getelementptr [512 x i8], {pointer(1)} %out, i32 %id; "
            f"{loads}{body}; {store}ret void\n}}")


def call(name: str, result: str, sources: list[str], more: str = "",
         attributes: str = "") -> Iterable[Case]:
    """An intrinsic on loaded sources, and then the arguments in `more`."""
    arguments = [f"{ty} %{letter}" for letter, ty in zip("abcd", sources)] + [more] * bool(more)
    return kernels("/".join([name, result, *sources[:1], *sources[1:][-1:], more][:4 + bool(more)]),
                   result, sources,
                   f"{'%r = ' * (result != 'void')}call {result} @{name}({', '.join(arguments)})",
                   attributes=attributes)
