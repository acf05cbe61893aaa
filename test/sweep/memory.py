"""Accesses of each type in each address space, atomics, variables and the stack."""

from collections.abc import Iterable
from itertools import cycle, product

from forms import AGGREGATES, VALUES, Case, Family, call, kernels, lines, pointer, shaped

SPACES = 0, 1, 3, 4, 5, 6, 7, 999
ORDERS = "monotonic", "acquire", "release", "acq_rel", "seq_cst"
SCOPES = ("", "agent", "workgroup", "wavefront", "singlethread", "one-as", "agent-one-as",
          "workgroup-one-as", "wavefront-one-as", "singlethread-one-as", "cluster")
UPDATES = {
    "xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat":
        ["i8", "i16", "i32", "i64"],
    "xchg": ["half", "bfloat", "float", "double", "ptr", pointer(3)],
    "fadd fsub fmax fmin fmaximum fminimum":
        ["half", "bfloat", "float", "double", "<2 x half>", "<2 x bfloat>", "<2 x float>",
         "<4 x half>"]}
# What lets LLVM keep an atomic as one instruction.
PROMISES = (", !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}, "
            "!amdgpu.ignore.denormal.mode !{}, !noalias.addrspace !{i32 5, i32 6}")


def accesses() -> Iterable[Case]:
    kinds = cycle(product(["", "volatile"], [1, 2, 4, 8, 16]))
    for ty, space in product([ty for ty in VALUES + AGGREGATES if "(7)" not in ty], SPACES):
        (volatile, align), at = next(kinds), pointer(space)
        yield from kernels(f"load/{ty}/{space}", ty, [at],
                           f"%r = load {volatile} {ty}, {at} %a, align {align}")
        if space not in (4, 6):
            yield from kernels(f"store/{ty}/{space}", "void", [at, ty],
                               f"store {volatile} {ty} %b, {at} %a, align {align}")
    for to, source, size in product((0, 1, 3, 5, 7), SPACES, ["i32 0", "i64 35", "i32 %c"]):
        for name in "memcpy", "memmove", "memcpy.inline":
            if name != "memmove" or to == source != 7 or to == 0 and source < 6:
                yield from kernels(
                    f"{name}/{to}/{source}/{size}", "void", [pointer(to), pointer(source), "i32"],
                    f"call void @{name}({pointer(to)} %a, {pointer(source)} %b, {size}, i1 false)")
        for name in ("memset", "memset.inline", "experimental.memset.pattern") * (to == source):
            yield from kernels(f"{name}/{to}/{size}", "void", [pointer(to), "i8", "i32"],
                               f"call void @{name}({pointer(to)} %a, i8 %b, {size}, i1 false)")
    for ty, space in product(["<3 x i8>", "<2 x bfloat>", "<4 x float>"], (0, 1, 3)):
        at, mask = pointer(space), shaped(ty, "i1")
        for name, address in ("load", at), ("gather", shaped(ty, at)), ("expandload", "ptr"):
            yield from call(f"masked.{name}", ty, [address, mask, ty])
        for name, address in ("store", at), ("scatter", shaped(ty, at)), ("compressstore", "ptr"):
            yield from call(f"masked.{name}", "void", [ty, address, mask])
    for space in 0, 1, 3, 4, 5, 6:
        yield from call("prefetch", "void", [pointer(space)], "i32 0, i32 3, i32 1")


def atomics() -> Iterable[Case]:
    def scoped(orders: Iterable[str]) -> Iterable[str]:
        return cycle(f'syncscope("{scope}") {order}' for scope, order in product(SCOPES, orders))

    orders, loads = iter(scoped(ORDERS)), iter(scoped(["unordered", "acquire", "seq_cst"]))
    stores = iter(scoped(["unordered", "release", "seq_cst"]))
    for space in 0, 1, 3, 5, 7:
        at = pointer(space)
        for names, types in UPDATES.items():
            for name, ty, used in product(names.split(), types, (False, True)):
                yield from kernels(
                    f"{name}/{ty}/{space}/{used}", ty if used else "void", [at, ty],
                    f"%r = atomicrmw {name} {at} %a, {ty} %b {next(orders)}{PROMISES}")
        for ty in "i8", "i16", "i32", "i64", "ptr", pointer(3):
            yield from kernels(f"cmpxchg/{ty}/{space}", f"{{{ty}, i1}}", [at, ty, ty],
                               f"%r = cmpxchg {at} %a, {ty} %b, {ty} %c {next(orders)} monotonic")
        for ty in ("i8", "i16", "i32", "i64", "half", "bfloat", "double", "ptr", "<2 x i16>",
                   "<2 x float>"):
            yield from kernels(f"load/{ty}/{space}", ty, [at],
                               f"%r = load atomic {ty}, {at} %a {next(loads)}, align 8")
            yield from kernels(f"store/{ty}/{space}", "void", [at, ty],
                               f"store atomic {ty} %b, {at} %a {next(stores)}, align 8")
    for scope, order in product(SCOPES, ORDERS[1:]):
        yield f"fence/{scope}/{order}", lines(
            f'define void @_f() {{; fence syncscope("{scope}") {order}; ret void; }}')


def variables() -> Iterable[Case]:
    kinds = ["external global i32", "extern_weak global i32", "external hidden global i32",
             "internal global i32 poison", "weak protected global i32 poison",
             "internal constant i32 5", "external global [0 x i32]"]
    for space, kind in product((0, 1, 3, 4, 6, 999), kinds):
        at = pointer(space)
        where = f"addrspace({space}) "
        declared = "@_v = " + kind.replace("global", where + "global").replace(
            "constant", where + "constant")
        for name, ty, body in [
                ("load", "i32", f"%r = load volatile i32, {at} @_v"),
                ("offset", at, f"%r = getelementptr i8, {at} @_v, i64 -5000000000"),
                ("null", "i1", f"%r = icmp eq {at} @_v, null"),
                ("expression", "<2 x i16>", "%r = freeze <2 x i16> bitcast (i32 add (i32 ptrtoint "
                                            f"({at} @_v to i32), i32 4) to <2 x i16>)"),
                ("cast", "ptr", f"%r = freeze ptr addrspacecast ({at} @_v to ptr)" if space else
                                "%r = freeze ptr @_v")]:
            if space != 3 or "constant" not in kind:
                yield next(iter(kernels(f"{name}/{space}/{kind}", ty, [], body, declared)))
                yield f"{name}/{space}/{kind}/function".replace(" ", ""), lines(
                    f"{declared}\ndefine {ty} @_f() {{; {body}; ret {ty} %r; }}")
    for first, second in product((0, 1, 3, 4, 5, 6), repeat=2):
        for value in ("null", "poison", f"inttoptr (i64 -1 to {pointer(first)})"):
            if first != second:
                yield next(iter(kernels(
                    f"constant/{first}/{second}/{value[:4]}", pointer(second), [],
                    f"%r = addrspacecast {pointer(first)} {value} to {pointer(second)}")))


def stack() -> Iterable[Case]:
    at = pointer(5)
    for count, align in product(["i32 %n", "i8 %a", "i64 3", "i32 0"], (1, 16, 256)):
        body = (f"%n = zext i8 %a to i32; br label %inner; inner:; %top = call {at} @stacksave(); "
                f"%v = alloca i32, {count}, align {align}, addrspace(5); "
                f"store volatile i32 %n, {at} %v; %r = load volatile i32, {at} %v; "
                f"call void @stackrestore({at} %top)")
        yield from kernels(f"dynamic/{count}/{align}", "i32", ["i8"], body)
        yield f"dynamic/{count}/{align}/function".replace(" ", ""), lines(
            f"define i32 @_f(i8 %a) {{; {body}; ret i32 %r; }}")
    for size, align in product((0, 3, 5000, 100000), (1, 64, 8192)):
        yield from kernels(
            f"fixed/{size}/{align}", "i8", ["i32"],
            f"%v = alloca [{size} x i8], align {align}, addrspace(5); "
            f"call void @lifetime.start({at} %v); %p = getelementptr i8, {at} %v, i32 %a; "
            f"%q = getelementptr i8, {at} %v, i32 {size - 1}; store volatile i8 1, {at} %q; "
            f"%r = load volatile i8, {at} %p; call void @lifetime.end({at} %v)")


FAMILIES: dict[str, Family] = {
    "access": accesses, "atomic": atomics, "variable": variables, "stack": stack}
