"""Arguments and results of each type in each calling convention, and the kinds of call."""

from collections.abc import Iterable
from itertools import product

from forms import AGGREGATES, VALUES, Case, Family, kernels, lines, pointer

TYPES = VALUES + AGGREGATES
SHADER_TYPES = ["i1", "i8", "i16", "i32", "i64", "i128", "half", "bfloat", "float", "double", "ptr",
                pointer(3), pointer(8), "<2 x i8>", "<2 x i16>", "<3 x half>", "<3 x bfloat>",
                "<3 x i32>", "<5 x float>", "<2 x i64>", "<2 x ptr>", "{i32, float}", "[3 x float]"]
OUT = f"{pointer(1)} %out"


def case(name: str, text: str) -> Case:
    return name.replace(" ", ""), lines(text)


def passed(name: str, ty: str, convention: str = "", before: str = "", attribute: str = "",
           returned: str = "") -> Iterable[Case]:
    """The callee picks one of two arguments."""
    typed = f"{ty} {attribute}"
    return kernels(
        f"{name}/{ty}", ty, [ty, ty, "i1"],
        f"%r = call {convention} {returned} {ty} @_f({before.replace('%x', 'poison')}{typed} %a, "
        f"{typed} %b, i1 %c)",
        f"define internal {convention} {returned} {ty} @_f({before}{typed} %a, {typed} %b, i1 %c) "
        f"noinline {{; %r = select i1 %c, {ty} %a, {ty} %b; ret {ty} %r; }}")


def arguments() -> Iterable[Case]:
    for ty in TYPES:
        yield from passed("registers", ty)
        yield from passed("stack", ty, before="<32 x i32> %x, ")
        yield from passed("gfx", ty, "amdgpu_gfx")
        yield next(iter(passed("inreg", ty, attribute="inreg")))
        yield next(iter(passed("gfx-inreg", ty, "amdgpu_gfx", attribute="inreg")))
        for attribute in "", "inreg":
            yield case(f"kernel/{ty}/{attribute}",
                       f"define amdgpu_kernel void @_k({pointer(1)} {attribute} %out, i8 "
                       f"{attribute} %x, {ty} {attribute} %a) {{; store {ty} %a, {OUT}; "
                       "ret void; }")
        yield case(f"byref/{ty}",
                   f"define amdgpu_kernel void @_k({OUT}, {pointer(4)} byref({ty}) %p) {{; "
                   f"%a = load {ty}, {pointer(4)} %p; store {ty} %a, {OUT}; ret void; }}")
        for attribute in "byval", "sret", "byref":
            typed = f"{pointer(5)} {attribute}({ty})"
            yield next(iter(kernels(
                f"{attribute}-call/{ty}", ty, [ty],
                f"%v = alloca {ty}, addrspace(5); store {ty} %a, {pointer(5)} %v; "
                f"call void @_f({typed} %v, {pointer(1)} %to); %r = load {ty}, {pointer(5)} %v",
                f"define internal void @_f({typed} %p, {OUT}) noinline {{; "
                f"%a = load {ty}, {pointer(5)} %p; store {ty} %a, {OUT}; ret void; }}")))
        yield case(f"tail/{ty}", f"declare {ty} @_g({ty}, {ty})\ndefine {ty} @_f({ty} %a, {ty} %b) "
                                 f"{{; %r = tail call {ty} @_g({ty} %b, {ty} %a); ret {ty} %r; }}")
        yield next(iter(kernels(
            f"variadic/{ty}", ty, [ty], f"%r = call {ty} (i32, ...) @_f(i32 0, i32 1, {ty} %a)",
            f"define {ty} @_f(i32 %n, ...) noinline {{; %l = alloca ptr, addrspace(5); "
            f"%p = addrspacecast {pointer(5)} %l to ptr; call void @va_start(ptr %p); "
            f"%q = load ptr, ptr %p; %s = getelementptr i32, ptr %q, i32 1; "
            f"%r = load {ty}, ptr %s, align 4; call void @va_end(ptr %p); ret {ty} %r; }}")))
    for ty, extension in product(["i1", "i8", "i16", "i24", "i33", "i65"], ["zeroext", "signext"]):
        yield from passed(extension, ty, attribute=extension, returned=extension)
        yield from passed(f"{extension}-stack", ty, "", "<32 x i32> %x, ", extension, extension)
    for attribute in "nest", "swiftself", "swiftasync", "returned", "noundef nonnull align 8":
        yield case(attribute, f"define ptr @_f(ptr {attribute} %p) {{; ret ptr %p; }}\n"
                              f"define ptr @_g(ptr %p) {{; %r = call ptr @_f(ptr {attribute} %p); "
                              "ret ptr %r; }")
    yield case("hidden", f'define amdgpu_kernel void @_k({pointer(1)} inreg %out, i32 inreg '
                         f'"amdgpu-hidden-argument" %x) {{; store i32 %x, {OUT}; ret void; }}')


def shaders() -> Iterable[Case]:
    for stage, ty, attribute in product(
            ["ps", "vs", "cs", "gs", "hs"], SHADER_TYPES, ["", "inreg"]):
        head = f"define amdgpu_{stage}"
        yield case(f"{stage}/{ty}/{attribute}/store",
                   f"{head} void @_f({ty} {attribute} %a, {OUT}) {{; store {ty} %a, {OUT}; "
                   "ret void; }")
        yield case(f"{stage}/{ty}/{attribute}/return",
                   f"{head} {ty} @_f({ty} {attribute} %a) {{; ret {ty} %a; }}")


def chains() -> Iterable[Case]:
    """Each case suits one wave size."""
    for convention, mask, callee, lanes in product(
            ["cs", "cs_chain", "cs_chain_preserve"], ["i32", "i64"], ["@_g", "%f", "%vf"],
            ["-1", "%e", "%ve"]):
        for flags in ("i32 0", "i32 1, i32 inreg %n, i32 inreg -1, ptr inreg %f",
                      "i32 1, i32 inreg 32, i32 inreg %n, ptr inreg @_g"):
            if mask == "i32" or flags == "i32 0":
                yield case(
                    f"chain/{convention}/{mask}/{callee[1:]}/{lanes}/{flags}",
                    "declare amdgpu_cs_chain void @_g(<3 x i32> inreg, {i32, half})\n"
                    f"define amdgpu_{convention} void @_f(ptr inreg %f, {mask} inreg %e, "
                    f"i32 inreg %n, <3 x i32> inreg %s, {{i32, half}} %v, ptr %vf, {mask} %ve) {{; "
                    f"call void (ptr, {mask}, <3 x i32>, {{i32, half}}, i32, ...) "
                    f"@amdgcn.cs.chain(ptr {callee}, {mask} {lanes}, <3 x i32> inreg %s, "
                    f"{{i32, half}} %v, {flags}); unreachable; }}")
    for ty in "i16", "i32", "i64", "i128":
        yield case(f"inactive/{ty}",
                   f"define amdgpu_cs_chain void @_f({OUT}, {ty} %a, {ty} %b) {{; "
                   f"%s = call {ty} @amdgcn.set.inactive.chain.arg({ty} %a, {ty} %b); "
                   f"%r = call {ty} @amdgcn.strict.wwm({ty} %s); store {ty} %r, {OUT}; "
                   "ret void; }")
    yield case("init", f"define amdgpu_cs_chain void @_f({OUT}, i32 %a) {{; entry:; "
                       "%was = call i1 @amdgcn.init.whole.wave(); "
                       "br i1 %was, label %on, label %end; "
                       "on:; %b = add i32 %a, 1; br label %end; end:; "
                       f"%r = phi i32 [%a, %entry], [%b, %on]; store i32 %r, {OUT}; ret void; }}")
    for ty, caller, tail in product(
            ["i32", "half", "<3 x i64>", "[40 x i32]"],
            ["", "amdgpu_gfx", "amdgpu_cs", "amdgpu_gfx_whole_wave"], ["", "tail"]):
        yield case(f"whole-wave/{ty}/{caller}/{tail}",
                   f"define amdgpu_gfx_whole_wave {ty} @_g(i1 %on, {ty} %a) {{; "
                   f"%r = select i1 %on, {ty} %a, {ty} zeroinitializer; ret {ty} %r; }}\n"
                   f"define {caller} {ty} @_f(i1 %on, {ty} %a) {{; "
                   f"%r = {tail} call {ty} (ptr, ...) "
                   f"@amdgcn.call.whole.wave(ptr @_g, {ty} %a); ret {ty} %r; }}")
        yield case(f"from-whole-wave/{ty}/{caller}/{tail}",
                   f"declare amdgpu_gfx {ty} @_g({ty})\ndefine {caller} {ty} @_f(i1 %on, {ty} %a) "
                   f"{{; %r = {tail} call amdgpu_gfx {ty} @_g({ty} %a); ret {ty} %r; }}")


def callees() -> Iterable[Case]:
    around = ("declare hidden void @_g(ptr, ptr)\ndeclare extern_weak void @_weak(ptr, ptr)\n"
              "declare i32 @_other(i32)\ndefine void @_d(ptr, ptr) {; ret void; }\n"
              "@_alias = alias void (ptr, ptr), ptr @_d\n")
    for convention, marker, callee in product(
            ["", "fastcc", "coldcc", "amdgpu_gfx", "amdgpu_kernel", "amdgpu_ps"],
            ["", "tail", "musttail"],
            ["@_g", "@_weak", "@_other", "@_alias", "@_f", "%s", "%v", "null", "undef", "poison",
             "getelementptr (i8, ptr @_g, i64 8)", "inttoptr (i64 4096 to ptr)"]):
        called = {"amdgpu_kernel": "", "amdgpu_ps": "amdgpu_gfx"}.get(convention, convention)
        if called == convention or marker != "musttail" and callee != "@_f":
            yield case(f"{convention}/{marker}/{callee[:9]}",
                       f"{around}define {convention} void @_f(ptr inreg %s, ptr %v) {{; "
                       f"{marker} call {called} void {callee}(ptr inreg %s, ptr %v); ret void; }}")
    for space in 1, 4:
        yield case(f"space/{space}", f"define void @_f({pointer(space)} %v) {{; "
                                     f"call addrspace({space}) void %v(); ret void; }}")
    yield case("invoke", "declare void @_g()\ndeclare i32 @_p(...)\n"
                         "define void @_f() personality ptr @_p {; invoke void @_g() to label %ok "
                         "unwind label %bad; ok:; ret void; bad:; %l = landingpad i32 cleanup; "
                         "resume i32 %l; }")
    yield case("va_arg", "define i32 @_f(ptr %p) {; %r = va_arg ptr %p, i32; ret i32 %r; }")


FAMILIES: dict[str, Family] = {
    "argument": arguments, "shader": shaders, "wave": chains, "call": callees}
