"""Functions that no front end writes, but that reduced bug reports are full of."""

from collections.abc import Iterable
from itertools import product

from forms import Case, Family, kernels, lines, pointer

G, L, C, P = map(pointer, (1, 3, 4, 5))
CONVENTIONS = ["amdgpu_kernel", "", "amdgpu_ps", "amdgpu_gfx"]
PRELOADED = [
    *(f"i32 @amdgcn.{kind}.id.{axis}()" for kind in ("workitem", "workgroup") for axis in "xyz"),
    *(f"{C} @amdgcn.{name}.ptr()" for name in ("dispatch", "queue", "implicitarg",
                                               "kernarg.segment", "implicit.buffer")),
    "i64 @amdgcn.dispatch.id()", "i32 @amdgcn.lds.kernel.id()", "i32 @amdgcn.groupstaticsize()",
    "i1 @amdgcn.is.shared(ptr %p)", "i1 @amdgcn.is.private(ptr %p)", "i64 @amdgcn.s.getpc()"]
UNWANTED = " ".join(f'"amdgpu-no-{name}"' for name in (
    "workitem-id-x workitem-id-y workitem-id-z workgroup-id-x workgroup-id-y workgroup-id-z "
    "dispatch-ptr queue-ptr implicitarg-ptr dispatch-id lds-kernel-id").split())

# Each has the arguments %p, %x and %c.
BODIES = {
    "kill-branch": "callbr void @amdgcn.kill(i1 %c) to label %on [label %off]; off:; "
                   "unreachable; on:",
    "end": "br i1 %c, label %x1, label %y; x1:; call void @amdgcn.endpgm(); unreachable; y:",
    "marked-unreachable": "call void @amdgcn.unreachable()",
    "entry-unreachable": "unreachable; dead:",
    "own-if": "%i = call {i1, i64} @amdgcn.if(i1 %c); %t = extractvalue {i1, i64} %i, 0; "
              "%m = extractvalue {i1, i64} %i, 1; br i1 %t, label %then, label %join; then:; "
              f"store volatile i32 %x, {G} null; br label %join; join:; "
              "call void @amdgcn.end.cf(i64 %m)",
    "lone-break": "%m = call i64 @amdgcn.if.break(i1 %c, i64 0); " f"store i64 %m, {G} null",
    "lone-end": "%m = zext i32 %x to i64; call void @amdgcn.end.cf(i64 0)",
    "wide-ballot": f"%m = call i64 @amdgcn.ballot(i1 %c); store i64 %m, {G} null",
    "narrow-ballot": f"%m = call i32 @amdgcn.ballot(i1 %c); store i32 %m, {G} null",
    "lds": f"store volatile i32 %x, {L} @_lds; store volatile i32 %x, {L} @_dynamic",
    "gds": f"store volatile i32 %x, {pointer(2)} @_gds",
    "gds-atomic": f"%o = atomicrmw add {pointer(2)} @_gds, i32 %x monotonic; "
                  f"store i32 %o, {G} null",
    "function-address": f"store ptr @_f, {G} null; store i64 ptrtoint (ptr @_f to i64), {G} poison",
    "difference": f"store i64 sub (i64 ptrtoint ({G} @_v to i64), "
                  f"i64 ptrtoint (ptr @_f to i64)), {G} null",
    "equivalent": f"store ptr dso_local_equivalent @_g, {G} null; "
                  f"store volatile ptr no_cfi @_g, {G} null",
    "vector-of-addresses": f"store <2 x {G}> <{G} @_v, {G} null>, {G} null",
    "vector-expression": f"store <2 x {G}> getelementptr (i32, {G} @_v, <2 x i64> <i64 1, "
                         f"i64 2>), {G} null",
    "stack-address": f"%v = alloca i32, addrspace(5); %i = ptrtoint {P} %v to i32; "
                     "%j = mul i32 %i, %x; "
                     f"store volatile {P} %v, {P} %v; store volatile i32 %j, {L} null",
    "stack-to-assembly": '%v = alloca i32, addrspace(5); '
                         f'call void asm "// $0 $1", "s,v"({P} %v, {P} %v)',
    "stack-compare": f"%v = alloca i32, addrspace(5); %w = alloca i8, addrspace(5); "
                     f"%s = select i1 %c, {P} %v, {P} %w; %e = icmp eq {P} %s, null; "
                     f"store volatile i1 %e, {P} %s",
    "huge-stack": "%v = alloca [30000 x i32], addrspace(5); "
                  f"%q = getelementptr i32, {P} %v, i32 29999; "
                  f"store volatile i32 %x, {P} %q; %o = load volatile <4 x i32>, {P} %v",
    "many-arguments": "call void @_g(<32 x i32> splat (i32 1), [40 x i32] poison, i32 inreg %x)",
    "large-result": f"%o = call [70 x i32] @_g(); store [70 x i32] %o, {G} null",
    "bundle": 'call void @_g() ["unknown"(i32 %x)]',
    "empty-result": "%o = call {} @_g({} poison, [0 x i8] poison)",
    "returns-twice": "call void @_g() returns_twice",
    "library-call": f"%o = call float @_sqrtf(float 2.0); store float %o, {G} null",
    "scope": "call void @experimental.noalias.scope.decl(metadata !{!{!\"s\", !{!\"d\"}}})",
    "relaxed-fence": 'fence syncscope("agent") release, !mmra !{!"amdgpu-synchronize-as", '
                     '!"local"}',
    "hints": f"%o = load i32, {G} null, !nontemporal !{{i32 1}}, !amdgpu.last.use !{{}}, "
             f"!range !{{i32 0, i32 9}}; store i32 %o, {G} poison, !nontemporal !{{i32 1}}",
    "weak-exchange": f"%o = cmpxchg weak volatile {G} null, i32 0, i32 %x acq_rel acquire",
    "wide-atomic": f"%o = load atomic i128, {G} null monotonic, align 16; "
                   f"store i128 %o, {G} poison",
    "huge-vector": f"%o = load <512 x i32>, {G} null; %e = extractelement <512 x i32> %o, i32 %x; "
                   "%n = insertelement <512 x i32> %o, i32 %e, i32 7; "
                   f"store <512 x i32> %n, {G} poison",
    "huge-integer": f"%o = load i4096, {G} null; %w = zext i32 %x to i4096; "
                    "%n = lshr i4096 %o, %w; "
                    f"store i4096 %n, {G} null",
    "out-of-range": "%n = insertelement <3 x i16> poison, i16 1, i32 7; "
                    f"%e = extractelement <3 x i16> %n, i64 -1; %s = shl i32 %x, 99; "
                    f"%d = udiv i32 %s, 0; store i32 %d, {G} null; store i16 %e, {G} poison",
    "long-doubles": f"%o = load x86_fp80, {G} null; store x86_fp80 %o, {G} poison; "
                    f"store ppc_fp128 0xM00000000000000000000000000000001, {G} null",
    "barrier-type": f'store {L} @_barrier, {G} null',
    "guard": "call void (i1, ...) @experimental.guard(i1 true) [\"deopt\"()]",
}
GLOBALS = ("@_lds = addrspace(3) global i32 poison\n"
           "@_dynamic = external addrspace(3) global [0 x i32]\n"
           "@_gds = addrspace(2) global i32 poison\n@_v = addrspace(1) global i32 1\n"
           '@_barrier = addrspace(3) global target("amdgcn.named.barrier", 0) poison\n'
           "declare void @_g()\ndeclare float @_sqrtf(float)\n")


def function(name: str, convention: str, body: str, attributes: str = "") -> Case:
    return f"{name}/{convention}".replace(" ", ""), lines(
        f"{GLOBALS}define {convention} void @_f(ptr %p, i32 %x, i1 %c) {attributes} {{; {body}; "
        "ret void; }")


def bodies() -> Iterable[Case]:
    for (name, body), convention in product(BODIES.items(), CONVENTIONS):
        yield function(name, convention, body)
    for attribute in ("naked", "ssp", "sspreq", "noreturn", '"frame-pointer"="all"',
                      "alignstack(128)",
                      '"stackrealign"', "minsize optsize", "strictfp", "null_pointer_is_valid",
                      '"amdgpu-ieee"="false" "amdgpu-dx10-clamp"="false"', '"amdgpu-gds-size"="4"',
                      '"denormal-fp-math"="dynamic,dynamic"', '"amdgpu-num-vgpr"="8"',
                      '"amdgpu-dynamic-vgpr-block-size"="16"', 'gc "shadow-stack"'):
        for convention in CONVENTIONS:
            yield function(attribute, convention, "%v = alloca [9 x float], addrspace(5); "
                           f"%o = load volatile float, {P} %v; %q = fdiv float 3.0, %o; "
                           f"store volatile float %q, {P} %v", attribute)


def preloaded() -> Iterable[Case]:
    for query, convention, attributes in product(
            PRELOADED, [*CONVENTIONS, "amdgpu_cs"], ["", UNWANTED]):
        ty = query.split(" @")[0]
        yield function(f"{query.split('@')[1]}/{bool(attributes)}", convention,
                       f"%r = call {query}; store {ty} %r, {G} null", attributes)


def spaces() -> Iterable[Case]:
    for space, ty in product((2, 4, 6, 8, 9, 10), ["i8", "i32", "i64", "<4 x i32>"]):
        at = pointer(space)
        yield from kernels(f"load/{ty}/{space}", ty, [at], f"%r = load {ty}, {at} %a")
        yield from kernels(f"store/{ty}/{space}", "void", [at, ty], f"store {ty} %b, {at} %a")
        if ty[0] == "i":
            for name in "add", "xchg", "uinc_wrap", "nand":
                yield from kernels(f"{name}/{ty}/{space}", ty, [at, ty],
                                   f"%r = atomicrmw {name} {at} %a, {ty} %b monotonic")
            yield from kernels(f"atomic/{ty}/{space}", ty, [at],
                               f"%r = load atomic {ty}, {at} %a acquire, align 8")


FAMILIES: dict[str, Family] = {"odd": bodies, "preloaded": preloaded, "space": spaces}
