"""Bit-vector terms that z3 lacks. Each takes its width from its operands."""

import functools
import operator
from typing import Callable, Iterable, TypeAlias

import z3

Bits: TypeAlias = z3.BitVecRef
Truth: TypeAlias = z3.BoolRef


def constant(value: int, like: Bits) -> Bits:
    return z3.BitVecVal(value, like.size())


def bit(condition: Truth) -> Bits:
    return z3.If(condition, z3.BitVecVal(1, 1), z3.BitVecVal(0, 1))


def field(a: Bits, at: int, width: int) -> Bits:
    return z3.Extract(at + width - 1, at, a)


def is_set(a: Bits, at: int) -> Truth:
    return field(a, at, 1) == 1


def resize(a: Bits, width: int, signed: bool = False) -> Bits:
    """Truncates or extends."""
    if width <= a.size():
        return a if width == a.size() else field(a, 0, width)
    return (z3.SignExt if signed else z3.ZeroExt)(width - a.size(), a)


def split(a: Bits, width: int) -> list[Bits]:
    """The elements, lowest first."""
    return [field(a, at, width) for at in range(0, a.size(), width)]


def join(elements: Iterable[Bits]) -> Bits:
    return functools.reduce(lambda low, high: z3.Concat(high, low), elements)


def total(terms: Iterable[Bits]) -> Bits:
    return functools.reduce(operator.add, terms)


def elementwise(width: int, function: Callable[..., Bits], *sources: Bits) -> Bits:
    return join(function(*parts) for parts in zip(*(split(a, width) for a in sources)))


def low_mask(count: Bits) -> Bits:
    """All ones if the count is the width or more."""
    return ~(constant(-1, count) << count)


def less(a: Bits, b: Bits, signed: bool) -> Truth:
    return a < b if signed else z3.ULT(a, b)


def minimum(a: Bits, b: Bits, signed: bool = False) -> Bits:
    return z3.If(less(a, b, signed), a, b)


def maximum(a: Bits, b: Bits, signed: bool = False) -> Bits:
    return z3.If(less(a, b, signed), b, a)


def product(a: Bits, b: Bits, width: int, signed: bool) -> Bits:
    """Meanings share this, as z3 cannot compare two multipliers that are written differently."""
    return resize(a, width, signed) * resize(b, width, signed)


def low24(a: Bits) -> Bits:
    """The factor of a 24-bit multiply: three quarters of the word."""
    return resize(a, a.size() * 3 // 4)


def saturate(exact: Bits, width: int, signed: bool) -> Bits:
    """The value of `width` bits that is nearest to the signed `exact`."""
    least, greatest = (-2**(width - 1), 2**(width - 1) - 1) if signed else (0, 2**width - 1)
    return z3.If(exact < least, z3.BitVecVal(least, width),
                 z3.If(exact > greatest, z3.BitVecVal(greatest, width), resize(exact, width)))


def count_ones(a: Bits) -> Bits:
    """Adds by halves, in as few bits as hold the count."""
    if a.size() == 1:
        return a
    half, width = a.size() // 2, a.size().bit_length()
    return (resize(count_ones(field(a, 0, half)), width) +
            resize(count_ones(field(a, half, a.size() - half)), width))


def first_true(conditions: list[Truth], otherwise: Bits) -> Bits:
    """The index of the first condition that holds."""
    result = otherwise
    for index in reversed(range(len(conditions))):
        result = z3.If(conditions[index], constant(index, otherwise), result)
    return result


def trailing_zeros(a: Bits) -> Bits:
    return first_true([is_set(a, at) for at in range(a.size())], constant(a.size(), a))


def leading_zeros(a: Bits) -> Bits:
    return first_true([is_set(a, at) for at in reversed(range(a.size()))], constant(a.size(), a))
