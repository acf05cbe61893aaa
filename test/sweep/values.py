"""Each operation on each type."""

from collections.abc import Iterable
from itertools import product

from forms import (AGGREGATES, FLOATS, INTEGERS, POINTERS, VALUES, Case, Family, bits_of, call,
                   element_of, kernels, length_of, pointer, shaped, splat, vectors)


def binary(names: str, ty: str, second: str = "%b") -> Iterable[Case]:
    for name in names.split():
        yield from kernels(f"{name}/{ty}/{second}", ty, [ty, ty], f"%r = {name} {ty} %a, {second}")


def compare(kind: str, predicates: str, ty: str) -> Iterable[Case]:
    for name in predicates.split():
        yield from kernels(f"{kind}.{name}/{ty}", shaped(ty, "i1"), [ty, ty],
                           f"%r = {kind} {name} {ty} %a, %b")


def calls(names: str, result: str, sources: list[str], more: str = "") -> Iterable[Case]:
    for name in names.split():
        yield from call(name, result, sources, more)


def cast(names: str, source: str, result: str) -> Iterable[Case]:
    for name in names.split():
        yield from kernels(f"{name}/{source}/{result}", result, [source],
                           f"%r = {name} {source} %a to {result}")


def integers() -> Iterable[Case]:
    for ty in INTEGERS:
        bits, flag = bits_of(ty), shaped(ty, "i1")
        yield from binary("add sub mul and xor shl lshr ashr udiv srem", ty)
        for constant in 0, 1, -1, 4, 7:
            yield from binary("sdiv urem" if bits > 4 else "", ty, splat(ty, constant))
        yield from compare("icmp", "eq ult sge", ty)
        yield from calls("smin umax uadd.sat ssub.sat ushl.sat sshl.sat clmul", ty, [ty, ty])
        yield from calls("ctpop bitreverse" + " bswap" * (bits % 16 == 0), ty, [ty])
        yield from calls("abs ctlz cttz", ty, [ty], "i1 false")
        yield from calls("fshl fshr", ty, [ty] * 3)
        yield from calls("scmp ucmp", shaped(ty, "i8"), [ty, ty])
        yield from calls("smul.fix umul.fix.sat sdiv.fix.sat udiv.fix" if bits <= 64 else "", ty,
                         [ty, ty], f"i32 {bits // 2}")
        for name in "uadd", "ssub", "umul", "smul":
            yield from call(f"{name}.with.overflow", f"{{{ty}, {flag}}}", [ty, ty])


def floats() -> Iterable[Case]:
    for ty in FLOATS:
        words = shaped(ty, "i32")
        yield from binary("fadd fsub fmul fdiv frem", ty)
        yield from compare("fcmp", "oeq ult ord true", ty)
        yield from calls("fabs canonicalize sqrt floor ceil trunc rint nearbyint round roundeven "
                         "arithmetic.fence", ty, [ty])
        yield from calls("copysign minnum maximum minimumnum", ty, [ty, ty])
        yield from calls("fma fmuladd", ty, [ty] * 3)
        if bits_of(ty) < 64:
            yield from calls("exp exp2 exp10 log log2 log10 sin cos", ty, [ty])
            yield from call("pow", ty, [ty, ty])
            yield from call("powi", ty, [ty, "i32"])
            yield from call("sincos", f"{{{ty}, {ty}}}", [ty])
        yield from call("powi", ty, [ty], "i32 -3")
        yield from call("modf", f"{{{ty}, {ty}}}", [ty])
        for mask in 0, 3, 96, 519, 1023:
            yield from call("is.fpclass", shaped(ty, "i1"), [ty], f"i32 {mask}")
        for integer in shaped(ty, "i16"), words, shaped(ty, "i64"):
            yield from call("ldexp", ty, [ty, integer])
            yield from call("frexp", f"{{{ty}, {integer}}}", [ty])
            yield from calls("lrint lround llrint", integer, [ty])
    yield from calls("fabs", "fp128", ["fp128"])
    yield from calls("copysign", "fp128", ["fp128"] * 2)
    yield from call("is.fpclass", "i1", ["fp128"], "i32 519")
    for ty in [*FLOATS, "fp128"]:
        yield from kernels(f"fneg/{ty}", ty, [ty], f"%r = fneg {ty} %a")


def conversions() -> Iterable[Case]:
    widths = ["i1", "i8", "i16", "i24", "i32", "i48", "i64", "i65", "i128"]
    reals, spaces = ["half", "bfloat", "float", "double"], (0, 1, 3, 4, 5, 6, 999)
    for shape in "i1", "<3 x i1>":
        ints, fps = [shaped(shape, ty) for ty in widths], [shaped(shape, ty) for ty in reals]
        for x, y in product(ints, ints):
            yield from cast("zext sext" * (bits_of(x) < bits_of(y))
                            + "trunc" * (bits_of(x) > bits_of(y)), x, y)
        for x, y in product(fps, fps):
            yield from cast("fpext" * (bits_of(x) < bits_of(y))
                            + "fptrunc" * (bits_of(x) > bits_of(y)), x, y)
            for mode in ("upward", "downward", "towardzero", "tonearest"):
                yield from calls("fptrunc.round" * (bits_of(x) > bits_of(y)), y, [x],
                                 f'metadata !"round.{mode}"')
        for x, y in product(ints, fps):
            yield from cast("sitofp uitofp", x, y)
            yield from cast("fptosi fptoui", y, x)
            yield from calls("fptosi.sat fptoui.sat", x, [y])
        for first, second in product(spaces, spaces):
            if first != second and (0 in (first, second) or {first, second} <= {1, 4, 6, 999}):
                yield from cast("addrspacecast", shaped(shape, pointer(first)),
                                shaped(shape, pointer(second)))
        yield from cast("addrspacecast", shaped(shape, pointer(8)), shaped(shape, pointer(7)))
    for first, second in (1, 3), (3, 5), (5, 1), (2, 0), (0, 2), (3, 6), (6, 3), (0, 8), (8, 1):
        yield from cast("addrspacecast", pointer(first), pointer(second))
    for ty, integer in product(POINTERS, ["i1", "i32", "i64", "i160"]):
        yield from cast("ptrtoint", ty, shaped(ty, integer))
        yield from cast("inttoptr", shaped(ty, integer), ty)
    plain = [ty for ty in VALUES if "ptr" not in ty]
    for x, y in product(plain, plain):
        if x != y and len({bits_of(ty) * (length_of(ty) or 1) for ty in (x, y)}) == 1:
            yield from cast("bitcast", x, y)
    for ty in "half", "float", "double":
        yield from calls("convert.to.fp16" * (ty != "half"), "i16", [ty])
        yield from calls("convert.from.fp16" * (ty != "half"), ty, ["i16"])


def moves() -> Iterable[Case]:
    for ty in VALUES + AGGREGATES:
        yield from kernels(f"select/{ty}", ty, [ty, ty, "i1"],
                           f"%r = select i1 %c, {ty} %a, {ty} %b")
        for value in "%a", "poison", "zeroinitializer":
            yield from kernels(f"freeze/{ty}/{value}", ty, [ty], f"%r = freeze {ty} {value}")
        yield from kernels(f"phi/{ty}", ty, [ty, ty, "i8"], (
            f"br label %loop; loop:; %r = phi {ty} [%a, %entry], [%s, %loop]; "
            f"%s = phi {ty} [%b, %entry], [%r, %loop]; %n = phi i8 [%c, %entry], [%m, %loop]; "
            "%m = lshr i8 %n, 1; %done = icmp eq i8 %m, 0; br i1 %done, label %end, label %loop; "
            "end:"))
        yield from kernels(f"fake.use/{ty}", "void", [ty], f"call void (...) @fake.use({ty} %a)")
    for ty in POINTERS:
        index = "i48" if "(8)" in ty else "i32" if "(7)" in ty else f"i{bits_of(ty)}"
        yield from compare("icmp", "eq ult" if "(7)" not in ty else "eq", ty)
        yield from call("ptrmask", ty, [ty, shaped(ty, index)])
        yield from cast("ptrtoaddr", ty, shaped(ty, index))
        for step in ("i1", "i16", "i64", "i128") * ("(8)" not in ty):
            yield from kernels(f"gep/{ty}/{step}", ty, [ty, shaped(ty, step)],
                               f"%r = getelementptr [3 x i8], {ty} %a, {shaped(ty, step)} %b")


def elements() -> Iterable[Case]:
    for ty in filter(length_of, VALUES):
        one, count, flags = element_of(ty), length_of(ty), shaped(ty, "i1")
        for index in "i1", "i32", "i64", "i128":
            bound = f"%i = and {index} %c, {(1 << count.bit_length() - 1) - 1 & bits_of(index) - 1}"
            yield from kernels(f"extract/{ty}/{index}", one, [ty, one, index],
                               f"{bound}; %r = extractelement {ty} %a, {index} %i")
            yield from kernels(f"insert/{ty}/{index}", ty, [ty, one, index],
                               f"{bound}; %r = insertelement {ty} %a, {one} %b, {index} %i")
        for size in 1, 3, 2 * count:
            mask = ", ".join(f"i32 {(3 * at + 1) % (2 * count)}" for at in range(size))
            yield from kernels(f"shuffle/{ty}/{size}", f"<{size} x {one}>", [ty, ty],
                               f"%r = shufflevector {ty} %a, {ty} %b, <{size} x i32> <{mask}>")
        yield from kernels(f"select/{ty}", ty, [ty, ty, flags],
                           f"%r = select {flags} %c, {ty} %a, {ty} %b")
        if one == pointer(7) or count > 16:
            continue
        double = f"<{2 * count} x {one}>"
        for places in shaped(ty, pointer(1)), shaped(ty, pointer(3)):
            yield from call("masked.gather", ty, [places, flags, ty])
            yield from call("masked.scatter", "void", [ty, places, flags])
            yield from call("vp.gather", ty, [places, flags, "i32"])
            yield from call("vp.scatter", "void", [ty, places, flags, "i32"])
        yield from call("vector.reverse", ty, [ty])
        yield from calls("vector.splice.left vector.splice.right" * (count > 1), ty, [ty, ty],
                         "i32 1")
        yield from call("vector.interleave2", double, [ty, ty])
        yield from call("vector.deinterleave2", f"{{{ty}, {ty}}}", [double])
        yield from call("vector.interleave3", f"<{3 * count} x {one}>", [ty] * 3)
        yield from call("vector.deinterleave3", f"{{{ty}, {ty}, {ty}}}", [f"<{3 * count} x {one}>"])
        yield from call("vector.extract", ty, [double], f"i64 {count}")
        yield from call("vector.insert", double, [double, ty], f"i64 {count}")
        yield from call("experimental.vector.compress", ty, [ty, flags, ty])
        yield from call("experimental.vector.extract.last.active", one, [ty, flags, one])
        if one.startswith("i"):
            yield from call("vector.partial.reduce.add", ty, [ty, double])
            yield from call("experimental.vector.match", flags, [ty, double, flags])
            for name in "add", "mul", "xor", "smin", "umax":
                yield from call(f"vector.reduce.{name}", one, [ty])
        elif not one.startswith("ptr"):
            yield from calls("vector.reduce.fadd vector.reduce.fmul", one, [one, ty])
            yield from calls("vector.reduce.fmin vector.reduce.fmaximum", one, [ty])
    for ty in vectors("i1", 3, 8):
        yield from call("get.active.lane.mask", ty, ["i32", "i32"])
        yield from call("experimental.cttz.elts", "i32", [ty], "i1 false")
        yield from call("stepvector", shaped(ty, "i16"), [])


def constrained() -> Iterable[Case]:
    def strict(names: str, result: str, sources: list[str], more: str) -> Iterable[Case]:
        for name in names.split():
            yield from call(f"experimental.constrained.{name}", result, sources,
                            more + 'metadata !"fpexcept.strict"', "strictfp")

    for ty in FLOATS:
        nearest, dynamic = (f'metadata !"round.{mode}", ' for mode in ("tonearest", "dynamic"))
        yield from strict("fdiv", ty, [ty, ty], nearest)
        yield from strict("sqrt rint" + " log sin" * (bits_of(ty) < 64), ty, [ty], nearest)
        yield from strict("sitofp", ty, [shaped(ty, "i64")], nearest)
        mode = nearest if "bfloat" in ty else dynamic
        yield from strict("fadd fsub fmul", ty, [ty, ty], mode)
        yield from strict("fma fmuladd", ty, [ty] * 3, mode)
        yield from strict("sqrt exp2 log2" * (bits_of(ty) == 16), ty, [ty], mode)
        yield from strict("ldexp", ty, [ty, shaped(ty, "i32")], mode)
        yield from strict("fptrunc" * (bits_of(ty) < 64), ty, [shaped(ty, "double")], mode)
        yield from strict("sitofp uitofp", ty, [shaped(ty, "i32")], mode)
        yield from strict("floor round", ty, [ty], "")
        yield from strict("maxnum minimum", ty, [ty, ty], "")
        yield from strict("fcmp fcmps", shaped(ty, "i1"), [ty, ty], 'metadata !"olt", ')
        yield from strict("fpext" * (bits_of(ty) < 64), shaped(ty, "double"), [ty], "")
        yield from strict("fptosi fptoui", shaped(ty, "i32"), [ty], "")


FAMILIES: dict[str, Family] = {
    "integer": integers, "float": floats, "convert": conversions, "move": moves,
    "element": elements, "constrained": constrained}
