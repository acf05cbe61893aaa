"""Answers what the compiled transfer functions ask of an instruction, in Transfers.cpp's terms.

Each answer is an unknown, with an assumption that says what it means.
"""

from dataclasses import dataclass
from typing import Mapping, Sequence

import z3

import generic
from bits import Bits, Truth, bit, resize
from known import multiplication
from known.compiled import Execution
from known.facts import Facts
from meaning import Context, NoMeaning


@dataclass(frozen=True)
class Source:
    value: Bits  # In this lane.
    facts: Facts
    is_constant: Truth
    is_scalar: Truth


class Question(Execution):
    """One run of a compiled function, on an instruction with sources of these widths."""

    def __init__(self, widths: Sequence[int], names: Mapping[int, str]) -> None:
        super().__init__()
        self.assumptions: list[Truth] = []
        self.is_wave32, self.enables_inactive, self.is_first_result, self.copies_whole = z3.Bools(
            'isWave32 enablesInactiveLanes isFirstResult copiesWhole')
        self.lane = resize(z3.BitVec('lane', 6), 32)
        self.shown: dict[str, Bits | Truth] = {}
        # What the function gives back.
        self.given: list[Bits] = []
        self._names = names
        self._nodes: list[list[Source]] = []
        self._definitions: dict[tuple[int, ...], tuple[int, Truth]] = {}
        self._products: list[tuple[Bits, Bits, Bits]] = []
        self.sources = self._add_node('', widths)
        self.assume(z3.Implies(self.is_wave32, self.lane < 32))

    def assume(self, *conditions: Truth) -> None:
        self.assumptions += conditions

    def unknown(self, name: str, width: int) -> Bits:
        return self.shown.setdefault(name, z3.BitVec(name, width))

    def choice(self, name: str) -> Truth:
        return self.shown.setdefault(name, z3.Bool(name))

    def _add_node(self, prefix: str, widths: Sequence[int]) -> list[Source]:
        sources = []
        for letter, width in zip('abcdefgh', widths):
            name = prefix + letter
            source = Source(self.unknown(name, width), Facts.symbolic(name, width),
                            z3.Bool(f'{name}.isConstant'), z3.Bool(f'{name}.isScalar'))
            self.assume(source.facts.is_well_formed(width), source.facts.hold_for(source.value))
            sources.append(source)
        self._nodes.append(sources)
        return sources

    def evaluate(self, name: str, sources: Sequence[Source], width: int) -> tuple[Bits, ...]:
        """A generic operation's results. Call it after the run, whose products bound its own."""
        results = generic.evaluate(name, [source.value for source in sources],
                                   Context(lane=self.lane, width=width))
        for term in multiplication.products_in(results[0]):
            value = self.unknown('product', term.size())
            a, b = term.children()
            self.assume(multiplication.keeps_trailing_zeros(a, b, value),
                        multiplication.adds_widths(a, b, value),
                        *(multiplication.is_monotonic(a, b, value, *bound)
                          for bound in self._products))
            results = tuple(z3.substitute(result, (term, value)) for result in results)
        return results

    def multiply(self, a: Bits, b: Bits) -> Bits:
        if z3.is_bv_value(a) or z3.is_bv_value(b):
            return super().multiply(a, b)
        exact = self.unknown(f'bound{len(self._products)}', 2 * a.size())
        self.assume(multiplication.keeps_leading_zeros(a, b, exact))
        self._products.append((a, b, exact))
        return exact

    def _definition(self, node: int, index: int, operation: int) -> tuple[int, Truth]:
        """The node that defines a source, and whether it has this operation."""
        key = node, index, operation
        if key not in self._definitions:
            value, name = self._nodes[node][index].value, self._names[operation]
            holds = self.choice(f'{value} is {name}')
            number = len(self._nodes)
            sources = self._add_node(f'{value}.{name}.', generic.source_widths(name, value.size()))
            self.assume(z3.Implies(holds, value == self.evaluate(name, sources, value.size())[0]))
            self._definitions[key] = number, holds
        return self._definitions[key]

    def _about_source(self, name: str, source: Source) -> Bits | Truth:
        if name.startswith('known'):
            self.shown.update(source.facts.shown(str(source.value)))
        return {'knownZero': source.facts.zero, 'knownOne': source.facts.one,
                'knownSignBits': source.facts.sign_bits, 'widthOf': source.facts.size,
                'valueOf': resize(source.value, 64), 'isConstant': source.is_constant,
                'isScalar': source.is_scalar}[name]

    def _answer(self, name: str, numbers: list[int]) -> Bits | Truth:
        flags = {str(flag): flag for flag in (self.is_wave32, self.enables_inactive,
                                              self.is_first_result, self.copies_whole)}
        if name in flags and not any(numbers):
            return flags[name]
        if name == 'definitionOf':
            return z3.BitVecVal(self._definition(*numbers)[0], 32)
        if name == 'isDefinedBy':
            return self._definition(*numbers)[1]
        if name == 'sharesFirstSource':
            a, b = (self._nodes[node][0].value for node in numbers)
            self.assume(z3.Implies(self.choice(f'{a} is {b}'), a == b))
            return self.choice(f'{a} is {b}')
        node, index = numbers
        if index >= len(self._nodes[node]):
            raise NoMeaning(f'the transfer function asks for source {index}, which is not there')
        return self._about_source(name, self._nodes[node][index])

    def call(self, name: str, arguments: Sequence[Bits], width: int, path: Truth) -> Bits:
        if name.startswith('give'):
            self.given = [z3.If(path, new, old) for new, old in zip(arguments, self.given)
                          ] or list(arguments)
            return None
        answer = self._answer(name, [argument.as_long() for argument in arguments])
        if z3.is_bool(answer):
            self.shown[str(answer)] = answer
            return bit(answer)
        return answer
