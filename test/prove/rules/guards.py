"""What the words of a guard mean: numbers of 64 bits, and facts that are true of their values."""

from typing import Callable, Protocol

import z3

import floats
import generic
from bits import Bits, Truth, count_ones, leading_zeros, low_mask, resize, trailing_zeros
from floats import Mode
from meaning import Context, NoMeaning
from rules.patterns import PREDICATES, Term

# These bear only on cost or on the GPU, so a proof must hold whatever they say.
UNCONSTRAINED = ('IsConstant', 'IsA', 'Hint', 'FitsBus', 'Has', 'TestsOpposite')

ARITHMETIC: dict[str, Callable[[Bits], Bits]] = {
    'Popcount': lambda x: resize(count_ones(x), 64),
    'TrailingZeros': trailing_zeros,
    'BitWidth': lambda x: 64 - leading_zeros(x),
    'LowMask': low_mask}

_ORDERS = {'gt': 'lt', 'lt': 'gt', 'ge': 'le', 'le': 'ge'}
_OPPOSITES = {'eq': 'ne', 'ne': 'eq', 'gt': 'le', 'le': 'gt', 'lt': 'ge', 'ge': 'lt'}


def _changed_predicate(word: str, number: int) -> int:
    name = PREDICATES[number]
    if number < 32:
        # Its bits stand for equal, greater, less and unordered.
        return 15 - number if word == 'Inverse' else number & 9 | number >> 1 & 2 | number << 1 & 4
    sign, order = name[:-2], name[-2:]
    name = {'Swapped': sign + _ORDERS.get(order, order), 'Inverse': sign + _OPPOSITES[order],
            'Unsigned': (sign and 'u') + order}[word]
    return next(n for n, each in PREDICATES.items() if n >= 32 and each == name)


class Values(Protocol):
    """What a guard asks of the pattern."""
    mode: Mode
    wave_size: int
    immediates: dict[Term, int]
    assumptions: list[Truth]

    def value_of(self, term: Term) -> Bits: ...

    def element_bits(self, term: Term) -> int: ...

    def flag(self, term: Term, name: str) -> Truth: ...

    def memory_bits(self) -> int: ...


def is_number(term: Term) -> bool:
    if term.kind == 'operation':
        return term.name != 'G_BITCAST' and all(map(is_number, term.sources))
    return term.kind in ('constant', 'literal') or (
        term.kind == 'word' and term.name not in (
            'Result', 'Lo', 'Hi', 'Low', 'Carry', 'Test', 'Flipped', 'AsSigned', 'Clamped', 'Via'))


class Numbers:
    def __init__(self, values: Values) -> None:
        self.values = values
        self.facts: dict[Term, Bits | Truth] = {}

    def predicate(self, term: Term) -> int:
        if term.kind == 'word':
            return _changed_predicate(term.name, self.predicate(term.sources[0]))
        return self.values.immediates.get(term, term.value)

    def truth(self, term: Term) -> Truth:
        meaning = self._meaning(term)
        return meaning if z3.is_bool(meaning) else meaning != 0

    def number(self, term: Term) -> Bits:
        meaning = self._meaning(term)
        if z3.is_bool(meaning):
            return z3.If(meaning, z3.BitVecVal(1, 64), z3.BitVecVal(0, 64))
        return resize(meaning, 64)

    def _meaning(self, term: Term) -> Bits | Truth:
        if term.kind == 'literal':
            return z3.BitVecVal(term.value, 64)
        if term.kind == 'constant':
            return self.values.value_of(term)
        if term.name == 'G_ICMP':
            *sources, predicate = term.sources
            context = Context(predicate=PREDICATES[self.predicate(predicate)])
            return z3.simplify(
                generic.evaluate('G_ICMP', [self.number(x) for x in sources], context)[0] == 1)
        if term.kind == 'operation':
            return generic.evaluate(term.name, [self.number(x) for x in term.sources])[0]
        if term.name in ('And', 'Or'):
            return (z3.And if term.name == 'And' else z3.Or)(*map(self.truth, term.sources))
        if term.name in ARITHMETIC:
            return ARITHMETIC[term.name](self.number(term.sources[0]))
        if term not in self.facts:
            self.facts[term] = self._fact(term)
        return self.facts[term]

    def _fact(self, term: Term) -> Bits | Truth:
        values, word, name = self.values, term.name, f'{term}#{term.value}'
        assume = values.assumptions.append
        if word in UNCONSTRAINED:
            return z3.Bool(f'{name}#{len(self.facts)}')
        if word == 'HasFlag':
            return values.flag(term.sources[0], *term.flags)
        if word == 'SizeOf':
            return z3.BitVecVal(values.element_bits(term.sources[0]), 64)
        if word == 'MemoryBits':
            return z3.BitVecVal(values.memory_bits(), 64)
        if word == 'Wanted':
            assume(z3.ULE(z3.BitVec(word, 6), 32))
        plain = {'Wanted': z3.BitVec(word, 6), 'UsedWords': z3.BitVec(word, 2),
                 'WaveSize': z3.BitVecVal(values.wave_size, 64), 'Ieee': values.mode.ieee,
                 'Dx10Clamp': values.mode.dx10_clamp, 'Flushes': values.mode.flush}
        if word in plain:
            return plain[word]

        x, *others = map(values.value_of, term.sources)
        bits, claimed = z3.BitVec(name, x.size()), z3.Bool(name)
        if word == 'Signed':
            return resize(x, 64, True)
        if word == 'IsBelow':
            return floats.less(x, others[0])
        if word == 'SameType':
            return z3.And(claimed, x.size() == others[0].size())
        if word in ('Equals', 'NeverSignals'):
            assume(z3.Implies(
                claimed, x == term.value if word == 'Equals' else z3.Not(floats.is_signalling(x))))
            return claimed
        if word in ('Largest', 'Ones'):
            assume(x & ~bits == 0 if word == 'Largest' else bits & ~x == 0)
            return bits
        if word == 'SignedBits':
            count = z3.BitVec(name, 7)
            assume(z3.And(count != 0, z3.ULE(count, x.size()),
                          generic.evaluate('G_SEXT_INREG', [x, count])[0] == x))
            return count
        raise NoMeaning(f'guards.py has no meaning for {word}')
