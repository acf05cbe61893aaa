"""Kernels for the patterns that only the legalizer's own expansions lead to."""

from functools import partial
from typing import Callable, Iterator

from rules.kernels import INTEGERS, LANES, Kernel, frame, test_of

# Steps from the words `%x` and `%low` to a last one of 64 bits, and the same on numbers. `$N` is
# step N, and `%seven` and `%many` are constants that LLVM cannot see.
DETOURS: list[tuple[str, Callable[[int], int]]] = [
    ('udiv i32 %many, %seven; zext i32 $1 to i64', lambda x: 1000 // 7),
    ('call {i32, i1} @llvm.smul.with.overflow(i32 %many, i32 %seven); '
     'extractvalue {i32, i1} $1, 1; zext i1 $2 to i64', lambda x: False),
    ('call i64 @llvm.fshr(i64 %x, i64 %x, i64 32)', lambda x: x >> 32 | x << 32),
    ('bitcast i32 %low to float; call i64 @llvm.amdgcn.fcmp(float $1, float $1, i32 15); '
     'call i64 @llvm.amdgcn.fcmp(float $1, float $1, i32 0); sub i64 $2, $3',
     lambda x: (1 << LANES) - 1),
    ('bitcast i64 %x to <2 x float>; insertelement <4 x float> undef, float 1.0, i32 0; '
     'shufflevector <4 x float> $2, <4 x float> undef, <2 x i32> <i32 2, i32 3>; '
     'fadd <2 x float> $1, $3; and i64 %x, 1', lambda x: x & 1)]

START = ['%at = getelementptr i64, ptr addrspace(1) %in, i32 %lane',
         '%x = load i64, ptr addrspace(1) %at', '%low = trunc i64 %x to i32',
         '%both = bitcast i64 4294967296007 to <2 x i32>',
         '%seven = extractelement <2 x i32> %both, i32 0',
         '%many = extractelement <2 x i32> %both, i32 1']


def kernels() -> Iterator[Kernel]:
    inputs = [each % (1 << 64) for each in (0, *INTEGERS[1 - LANES:])]
    for index, (steps, meaning) in enumerate(DETOURS):
        name = f'detour{index}'
        lines = [f'%v{number} = {step.replace("$", "%v")}'
                 for number, step in enumerate(steps.split('; '), 1)]
        outputs = [int(meaning(x)) % (1 << 64) for x in inputs]
        yield Kernel(name, frame(name, START + lines, f'i64 %v{len(lines)}'),
                     partial(test_of, name, inputs, outputs))
