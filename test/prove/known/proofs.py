"""Claims that the compiled transfer functions of the known bits are sound.

If the facts about the sources hold, then so do those about the result, and the C++ that computes
them has no undefined behaviour.
"""

from dataclasses import dataclass
from functools import partial
from typing import Iterator, Sequence

import z3

import generic
import rows
from bits import Bits, Truth, is_set, low_mask, resize
from claims import Claim, Dump, Statement
from known import compiled
from known import lanes
from known import multiplication
from known.facts import Facts, has_sign_bits
from known.questions import Question

SIZES = 1, 16, 32, 64

# Each operation is proved at these widths, and at those of its rows in the table of operations.
PLAIN = {
    **dict.fromkeys(('G_AND', 'G_OR', 'G_XOR', 'G_SELECT'), SIZES),
    **dict.fromkeys((
        'G_ADD', 'G_SUB', 'G_MUL', 'G_UMULH', 'G_SMULH', 'mul_u24', 'mul_i24', 'mulhi_u24',
        'mulhi_i24', 'G_ABS', 'G_SMIN', 'G_SMAX', 'G_UMIN', 'G_UMAX', 'G_SHL', 'G_LSHR', 'G_ASHR',
        'G_FSHR', 'ubfe', 'sbfe', 'perm', 'mbcnt_lo', 'mbcnt_hi'), (32,)),
    'G_AMDGPU_MAD_U64_U32': (1, 64), 'G_AMDGPU_MAD_I64_I32': (1, 64), 'G_MERGE_VALUES': (64,)}


@dataclass(frozen=True)
class Case:
    operation: str
    size: int
    widths: Sequence[int]  # Of the sources.
    goal: lanes.Goal


def _plain(name: str, size: int, q: Question, facts: Facts) -> Truth:
    result, = (result for result in q.evaluate(name, q.sources, size) if result.size() == size)
    return facts.hold_for(result)


def _any_source(q: Question, facts: Facts) -> Truth:
    return z3.And([facts.hold_for(source.value) for source in q.sources])


def _copy(q: Question, facts: Facts) -> Truth:
    """A copy of one bit may turn a lane mask into a condition."""
    value = q.sources[0].value
    keeps = z3.And(q.copies_whole, value.size() > 1)
    return facts.hold_for(z3.If(keeps, value, q.unknown('garbage', value.size())))


def _extension(name: str, q: Question, facts: Facts) -> Truth:
    value, count = (source.value for source in q.sources)
    q.assume(count >= 1, count <= value.size())
    if name == 'G_ASSERT_ZEXT':
        extended = value & low_mask(resize(count, value.size()))
    else:
        extended, = generic.evaluate('G_SEXT_INREG', [value, count])
    if name != 'G_SEXT_INREG':
        q.assume(extended == value)
    return facts.hold_for(extended)


def _load(signed: bool, size: int, q: Question, facts: Facts) -> Truth:
    return facts.hold_for(resize(q.sources[0].value, size, signed))


def _frame_index(q: Question, facts: Facts) -> Truth:
    alignment, address = q.sources[0].value, q.unknown('address', 32)
    q.assume(alignment != 0, alignment & alignment - 1 == 0, address & alignment - 1 == 0,
             z3.ULT(address, 2**26))
    return facts.hold_for(address)


def _unmerge(q: Question, facts: Facts) -> Truth:
    """Only of two halves of a scalar is anything to be known."""
    whole, garbage = q.sources[0], q.unknown('garbage', 32)
    if whole.value.size() != 64:
        return facts.hold_for(garbage)
    halves = q.evaluate('G_UNMERGE_VALUES', q.sources, 32)
    return facts.hold_for(z3.If(whole.is_scalar, z3.If(q.is_first_result, *halves), garbage))


def _cases(dump: Dump) -> Iterator[Case]:
    forms = rows.read(dump)

    def sizes(name: str, *others: int) -> list[int]:
        return sorted({*others, *(rows.BITS[form.result] for form in forms
                                  if form.operation == name and form.result.startswith('B'))})

    for name, others in PLAIN.items():
        for size in sizes(name, *others):
            yield Case(name, size, generic.source_widths(name, size), partial(_plain, name, size))
    for name, (widths, goal) in lanes.OPERATIONS.items():
        for size in sizes(name, 32):
            yield Case(name, size, [width or size for width in widths], goal)
    for size in SIZES:
        yield Case('G_CONSTANT', size, [size], _any_source)
        yield Case('G_PHI', size, [size] * 3, _any_source)
        yield Case('COPY', size, [size], _copy)
    for size in 32, 64:
        yield Case('G_CTPOP', 32, [size], partial(_plain, 'G_CTPOP', 32))
        yield Case('G_UNMERGE_VALUES', 32, [size + 32], _unmerge)
        yield Case('G_LOAD', size, [size], _any_source)
        for name in 'G_SEXT_INREG', 'G_ASSERT_SEXT', 'G_ASSERT_ZEXT':
            yield Case(name, size, [size, 32], partial(_extension, name))
    for name in 'G_ZEXTLOAD', 'G_SEXTLOAD':
        for read in 8, 16:
            yield Case(name, 32, [read], partial(_load, name == 'G_SEXTLOAD', 32))
    yield Case('G_FRAME_INDEX', 32, [32], _frame_index)


def _statement(q: Question, *goals: Truth) -> Statement:
    trapped = z3.Or(q.traps)
    return Statement(q.assumptions, [z3.Not(trapped), *goals],
                     {**q.shown, 'the C++ is undefined': trapped})


def _state_facts(q: Question, size: int, goal: lanes.Goal) -> Statement:
    facts = Facts(*q.given)
    holds = goal(q, facts)
    q.shown.update(facts.shown('result'))
    parts = holds.children() if z3.is_and(holds) else [holds]
    return _statement(q, facts.is_well_formed(size), *parts)


class _Silence(Question):
    """A run on any operation but the given ones. It should have no questions."""

    def __init__(self, operation: Bits, others: Sequence[int]) -> None:
        super().__init__([], {})
        self.assume(*(operation != other for other in others))
        self._solver = z3.Solver()
        self._solver.add(self.assumptions)

    def is_possible(self, path: Truth) -> bool:
        return bool(self._solver.check(path) != z3.unsat)

    def call(self, name: str, arguments: Sequence[Bits], width: int, path: Truth) -> Bits:
        if name.startswith('give'):
            return super().call(name, arguments, width, path)
        return z3.FreshConst(z3.BitVecSort(width))


class Transfers:
    def __init__(self, dump: Dump) -> None:
        self.module = dump('transfers')
        self.transfer = compiled.parse(self.module, 'transferOf')
        self.names = dict(enumerate(dump('operations').splitlines()))
        self.numbers = {name: number for number, name in self.names.items()}

    def state_case(self, case: Case) -> Statement:
        q = Question(case.widths, self.names)
        q.run(self.transfer, self.numbers[case.operation], case.size)
        return _state_facts(q, case.size, case.goal)

    def state_others(self, cases: Sequence[Case]) -> Statement:
        """So a transfer function that has no claim of its own is a failure."""
        operation, size = z3.BitVecs('operation size', 32)
        q = _Silence(operation, [self.numbers[case.operation] for case in cases])
        q.run(self.transfer, operation, size)
        q.shown['line of `wavesel-prove-dump operations`'] = z3.BV2Int(operation) + 1
        facts = Facts(*q.given)
        return _statement(q, facts.zero == 0, facts.one == 0, facts.sign_bits == 1,
                          facts.size == resize(size, 8))

    def state_only_low(self, size: int) -> Statement:
        q = Question([size], self.names)
        count = q.unknown('bits', 32)
        q.assume(z3.ULE(count, size))
        q.run(compiled.parse(self.module, 'onlyLowOf'), count)
        garbage = q.unknown('garbage', size) & ~low_mask(resize(count, size))
        return _state_facts(q, size, lambda q, facts: facts.hold_for(q.sources[0].value ^ garbage))

    def state_readings(self, size: int) -> Statement:
        q = Question([size], self.names)
        q.run(compiled.parse(self.module, 'readingsOf'))
        greatest, active, signed, trailing, non_negative, is_constant = q.given
        value, wide = q.sources[0].value, resize(q.sources[0].value, 64)
        return _statement(
            q, wide & ~greatest == 0, z3.LShR(wide, resize(active, 64)) == 0,
            has_sign_bits(value, size + 1 - signed), wide & low_mask(resize(trailing, 64)) == 0,
            z3.Implies(is_set(non_negative, 0), value >= 0),
            z3.Implies(is_set(is_constant, 0), wide == q.sources[0].facts.one))


def claims(dump: Dump) -> Iterator[Claim]:
    transfers, cases = Transfers(dump), list(_cases(dump))
    for case in cases:
        source = '' if case.size in case.widths else f' of s{case.widths[0]}'
        yield Claim(f'known {case.operation} s{case.size}{source}',
                    partial(transfers.state_case, case))
    yield Claim('known nothing of other operations', partial(transfers.state_others, cases))
    for size in SIZES:
        yield Claim(f'known low bits s{size}', partial(transfers.state_only_low, size))
        yield Claim(f'known readings s{size}', partial(transfers.state_readings, size))
    yield from multiplication.claims()
