"""Prints a module with one function for each kind of memory access."""

from itertools import product
from typing import Iterator

SPACES = {"flat": 0, "global": 1, "lds": 3, "private": 5}
SCOPES = ["", "agent", "workgroup", "wavefront", "singlethread"]
SCOPES += [f"{scope}-one-as".lstrip("-") for scope in SCOPES]
FENCES = ["acquire", "release", "acq_rel", "seq_cst"]
UPDATES = ["monotonic", *FENCES]
LOADS = ["unordered", "monotonic", "acquire", "seq_cst"]
STORES = ["unordered", "monotonic", "release", "seq_cst"]
FAILURES = ["monotonic", "acquire", "seq_cst"]
NONTEMPORAL = ", !nontemporal !{i32 1}"

# A function's name, and its body.
Case = tuple[str, str]


def unused(access: str) -> str:
    return f"{access}\n  ret i32 0"


def used(access: str) -> str:
    return f"%r = {access}\n  ret i32 %r"


def plain(pointer: str) -> Iterator[Case]:
    for volatile, hint in product(["", "volatile"], ["", NONTEMPORAL]):
        name = f"{volatile} {'nontemporal' if hint else ''}"
        yield f"load {name}", used(f"load {volatile} i32, {pointer}{hint}")
        yield f"store {name}", unused(
            f"store {volatile} i32 %v, {pointer}{hint}")


def atomic(pointer: str, scope: str, volatile: str,
           hint: str) -> Iterator[Case]:
    def ordered(ordering: str) -> str:
        return f'syncscope("{scope}") {ordering}, align 4{hint}'

    for order in LOADS:
        yield f"load {order}", used(
            f"load atomic {volatile} i32, {pointer} {ordered(order)}")
    for order in STORES:
        yield f"store {order}", unused(
            f"store atomic {volatile} i32 %v, {pointer} {ordered(order)}")
    for order in UPDATES:
        update = f"atomicrmw {volatile} add {pointer}, i32 %v {ordered(order)}"
        yield f"rmw {order} used", used(update)
        yield f"rmw {order} unused", unused(update)
    for order in map(" ".join, product(UPDATES, FAILURES)):
        swap = f"cmpxchg {volatile} {pointer}, i32 %v, i32 7 {ordered(order)}"
        yield f"cmpxchg {order} unused", unused(swap)
        yield f"cmpxchg {order} used", (
            f"%pair = {swap}\n  " + used("extractvalue {i32, i1} %pair, 0"))


def accesses(space: str, pointer: str) -> Iterator[Case]:
    yield from plain(pointer)
    # No other lane sees private memory, so one scope is enough there.
    variants = [(scope, "", "") for scope in SCOPES
                if space != "private" or not scope]
    variants += [("agent", "volatile", ""), ("agent", "", NONTEMPORAL)]
    for scope, volatile, hint in variants:
        variant = f"{scope} {volatile} {'nontemporal' if hint else ''}"
        for name, body in atomic(pointer, scope, volatile, hint):
            yield f"{name} {variant}", body


def define(name: str, arguments: str, body: str) -> None:
    symbol = "_".join(name.replace("-", " ").split())
    print(f"define i32 @{symbol}({arguments}) nounwind {{\n  {body}\n}}")


def main() -> None:
    for space, number in SPACES.items():
        pointer = f"ptr addrspace({number}) %p"
        for name, body in accesses(space, pointer):
            define(f"{space} {name}", f"{pointer}, i32 %v", body)
    for order, scope in product(FENCES, SCOPES):
        define(f"fence {order} {scope}", "",
               unused(f'fence syncscope("{scope}") {order}'))


if __name__ == "__main__":
    main()
