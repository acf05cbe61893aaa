"""Shapes of control flow, and intrinsics that speak of the program and not of values."""

from collections.abc import Iterable
from itertools import product

from forms import Case, Family, kernels, lines, pointer

MARK = f"store volatile i32 %id, {pointer(1)} %to"
TOKEN = "call token @experimental.convergence"
SHAPES = {
    "irreducible": "br i1 %a, label %x, label %y; x:; MARK; br i1 %b, label %y, label %end; "
                   "y:; MARK; br i1 %c, label %x, label %end",
    "endless": "br i1 %a, label %x, label %end; x:; MARK; br label %x",
    "two-endless": "br i1 %a, label %x, label %y; x:; MARK; br label %x; "
                   "y:; MARK; br i1 %b, label %y, label %x",
    "empty-endless": "br label %x; x:; br label %x",
    "unreachable": "br i1 %a, label %x, label %y; x:; MARK; unreachable; "
                   "y:; br i1 %b, label %z, label %end; z:; unreachable",
    "returns": "br i1 %a, label %x, label %y; x:; MARK; ret void; y:; MARK; br label %end",
    "same-target": "br i1 %a, label %end, label %end",
    "poison": "br i1 poison, label %x, label %end; x:; MARK; br i1 undef, label %x, label %end",
    "constant": "br i1 true, label %x, label %end; x:; MARK; br i1 false, label %x, label %end",
    "dead-cycle": "br label %end; x:; %n = add i32 %n, 1; br i1 %a, label %x, label %end",
    "trap": "br i1 %a, label %x, label %end; x:; call void @trap(); unreachable",
    "trap-on": "br i1 %a, label %x, label %end; x:; call void @trap(); MARK; br label %end",
    "debugtrap": "call void @debugtrap(); call void @ubsantrap(i8 3); br label %end",
    "indirect": "%t = select i1 %a, ptr blockaddress(@_k, %x), ptr blockaddress(@_k, %end); "
                "indirectbr ptr %t, [label %x, label %end]; x:; MARK; br label %end",
    "block-address": f"store ptr blockaddress(@_k, %end), {pointer(1)} %to; br label %end",
    "asm-goto": 'callbr void asm "s_cbranch_scc1 ${0:l}", "!i"() to label %x [label %end]; '
                "x:; MARK; br label %end",
    "asm-goto-loop": 'br label %x; x:; MARK; callbr void asm "", "v,!i"(i32 %id) to label %x '
                     "[label %end]",
    "asm-goto-nowhere": 'callbr void asm "", ""() to label %end []',
    "tokens": f"%t = {TOKEN}.entry(); br label %x; x:; "
              f'%l = {TOKEN}.loop() ["convergencectrl"(token %t)]; '
              '%f = call i32 @amdgcn.readfirstlane(i32 %id) ["convergencectrl"(token %l)]; '
              f"store volatile i32 %f, {pointer(1)} %to; br i1 %a, label %x, label %end",
    "token-call": f'%t = {TOKEN}.anchor(); call void @_g() ["convergencectrl"(token %t)]; '
                  'call void asm "s_nop 0", ""() convergent ["convergencectrl"(token %t)]; '
                  "br label %end",
}

# The type of the result, if any, and the call.
QUERIES = [
    "ptr @returnaddress(i32 0)", "ptr @returnaddress(i32 1)", "ptr @frameaddress(i32 0)",
    f"{pointer(5)} @frameaddress(i32 0)", f"{pointer(5)} @sponentry()",
    f"{pointer(5)} @addressofreturnaddress()", f"{pointer(5)} @stackaddress()",
    "i32 @get.dynamic.area.offset()", "i64 @readcyclecounter()", "i64 @readsteadycounter()",
    "i32 @get.rounding()", "void @set.rounding(i32 %a)", "void @set.rounding(i32 2)",
    "i64 @get.fpenv()", "void @set.fpenv(i64 %b)", "void @reset.fpenv()", "i32 @get.fpmode()",
    "void @set.fpmode(i32 %a)", "void @reset.fpmode()", "i1 @experimental.widenable.condition()",
    "i1 @allow.runtime.check(metadata !\"x\")", "i1 @allow.ubsan.check(i8 1)",
    "i1 @allow.sanitize.address()", "i1 @is.constant(i32 %a)", "i32 @expect(i32 %a, i32 1)",
    "i32 @expect.with.probability(i32 %a, i32 1, double 0.5)", "void @assume(i1 true)",
    "i64 @objectsize(ptr %c, i1 false, i1 true, i1 false)", "void @sideeffect()",
    "void @donothing()", "ptr @launder.invariant.group(ptr %c)",
    "ptr @strip.invariant.group(ptr %c)",
    "ptr @invariant.start(i64 4, ptr %c)", "void @invariant.end(ptr null, i64 4, ptr %c)",
    "i32 @annotation(i32 %a, ptr null, ptr null, i32 0)", "i32 @ssa.copy(i32 %a)",
    "ptr @ptr.annotation(ptr %c, ptr null, ptr null, i32 0, ptr null)",
    "void @var.annotation(ptr %c, ptr null, ptr null, i32 0, ptr null)", "i32 @vscale()",
    "void @pseudoprobe(i64 1, i64 2, i32 0, i64 -1)", "void @pcmarker(i32 1)",
    "void @codeview.annotation(metadata !{})", "void @clear_cache(ptr %c, ptr %c)",
    "ptr @load.relative(ptr %c, i32 %a)", "void @reloc.none(metadata !\"x\")",
    "i32 @experimental.get.vector.length(i32 %a, i32 4, i1 false)",
    "void @eh.unwind.init()", "ptr @preserve.static.offset(ptr %c)", "void @va_end(ptr %c)",
    "<4 x i1> @loop.dependence.war.mask(ptr %c, ptr null, i64 4)",
    "<4 x i1> @loop.dependence.raw.mask(ptr %c, ptr null, i64 4)",
    *(f"i32 @r600.read.{name}.{axis}()" for axis in "xz"
      for name in ("local.size", "global.size", "ngroups")),
    *(f'{ty} @read_register(metadata !{{!"{name}"}})' for ty, name in
      [("i32", "m0"), ("i32", "exec_lo"), ("i32", "exec_hi"), ("i64", "exec"),
       ("i64", "flat_scratch"), ("i32", "flat_scratch_hi")]),
    'i64 @read_volatile_register(metadata !{!"exec"})',
    *(f'void @write_register(metadata !{{!"{name}"}}, {value})' for name, value in
      [("m0", "i32 %a"), ("m0", "i32 1"), ("exec", "i64 %b"), ("exec", "i64 -1"),
       ("exec_lo", "i32 %a"), ("flat_scratch", "i64 0"), ("flat_scratch_lo", "i32 %a")])]


def shapes() -> Iterable[Case]:
    for (name, body), attributes in product(SHAPES.items(), ["", "noinline optnone"]):
        yield from kernels(f"{name}/{attributes}", "void", ["i1"] * 3,
                           body.replace("MARK", MARK) + "; end:", "declare void @_g() convergent",
                           f"convergent {attributes}")
    for ty in "i1", "i8", "i32", "i64", "i128":
        values = [0] if ty == "i1" else [0, 1, 2, 3, 4, 7, -1]
        targets = " ".join(f"{ty} {value}, label %{'xy'[value % 2]}" for value in values)
        yield from kernels(f"switch/{ty}", "i32", [ty], (
            f"switch {ty} %a, label %end [{targets}]; x:; {MARK}; br label %end; y:; "
            "br label %end; "
            "end:; %r = phi i32 [1, %entry], [2, %x], [3, %y]"))


def queries() -> Iterable[Case]:
    for query in QUERIES:
        ty = query.split(" @")[0]
        body = f"{'%r = ' * (ty != 'void')}call {query}"
        name = query.replace(" ", "").replace("@", "/")
        yield from kernels(name, ty, ["i32", "i64", "ptr"], body)
        yield f"{name}/function", lines(f"define {ty} @_f(i32 %a, i64 %b, ptr %c) {{; {body}; "
                                        f"ret {ty}{' %r' * (ty != 'void')}; }}")


FAMILIES: dict[str, Family] = {"control": shapes, "query": queries}
