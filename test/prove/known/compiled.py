"""Turns a compiled C++ function into terms, by following all paths of its LLVM IR at once.

The function may not loop or use memory. Its inputs and results pass through calls of functions that
are only declared. Whatever else it contains is refused, not skipped.
"""

import graphlib
import operator
import re
from dataclasses import dataclass, field
from typing import Any, Callable, Sequence

import z3

import generic
from bits import (Bits, Truth, bit, count_ones, is_set, leading_zeros, maximum, minimum, resize,
                  split, trailing_zeros)
from meaning import Context, NoMeaning

BINARY: dict[str, Callable[[Bits, Bits], Bits]] = {
    'add': operator.add, 'sub': operator.sub, 'and': operator.and_, 'or': operator.or_,
    'xor': operator.xor, 'shl': operator.lshift, 'lshr': z3.LShR, 'ashr': operator.rshift,
    'udiv': z3.UDiv, 'urem': z3.URem}


def _generic(name: str) -> Callable[..., Bits]:
    return lambda *sources: generic.evaluate(name, sources)[0]


def _checked(step: Callable[[Bits, Bits], Bits], signed: bool) -> Callable[..., tuple[Bits, Bits]]:
    def meaning(a: Bits, b: Bits) -> tuple[Bits, Bits]:
        exact = step(*(resize(x, a.size() + 1, signed) for x in (a, b)))
        return step(a, b), bit(exact != resize(step(a, b), exact.size(), signed))
    return meaning


INTRINSICS: dict[str, Callable[..., Any]] = {
    'ctlz': lambda a, _: leading_zeros(a), 'cttz': lambda a, _: trailing_zeros(a),
    'ctpop': lambda a: resize(count_ones(a), a.size()), 'abs': lambda a, _: _generic('G_ABS')(a),
    'umin': minimum, 'umax': maximum, 'smin': _generic('G_SMIN'), 'smax': _generic('G_SMAX'),
    'uadd.sat': _generic('G_UADDSAT'), 'usub.sat': _generic('G_USUBSAT'),
    'fshl': _generic('G_FSHL'), 'fshr': _generic('G_FSHR'),
    'sadd.with.overflow': _checked(operator.add, True),
    'ssub.with.overflow': _checked(operator.sub, True)}

# A program that reaches no trap and no `unreachable` never observes the poison of these flags.
IGNORED = re.compile(r'\b(tail|noundef|zeroext|signext|nuw|nsw|nneg|exact|disjoint|samesign) |'
                     r'range\([^)]*\) |,? [!#;].*')
OPERAND = r'[-%\w.]+'


@dataclass
class Block:
    lines: list[str] = field(default_factory=list)

    @property
    def successors(self) -> list[str]:
        return re.findall(r'label (%[\w.]+)', self.lines[-1])


@dataclass
class Function:
    parameters: list[tuple[str, str]]  # Width and name.
    blocks: dict[str, Block]           # Each comes after all that lead to it.


def parse(module: str, name: str) -> Function:
    found = re.search(rf'^define [^\n]*@{name}\((.*?)\)[^\n]*\n(.*?)^}}', module, re.M | re.S)
    if not found:
        raise NoMeaning(f'the IR does not define {name}')
    parameters = re.findall(r'i(\d+) (%[\w.]+)', IGNORED.sub('', found[1]))
    blocks: dict[str, Block] = {}
    # An unnamed entry block takes the number after the parameters.
    label = f'%{len(parameters)}'
    for line in re.sub(r'\n(    |  (?=\]))', ' ', found[2]).splitlines():
        line = IGNORED.sub('', line).strip()
        if line.endswith(':'):
            label = '%' + line[:-1]
        elif line:
            blocks.setdefault(label, Block()).lines.append(line)
    order = graphlib.TopologicalSorter({label: block.successors for label, block in blocks.items()})
    labels = reversed(list(order.static_order()))
    return Function(parameters, {label: blocks[label] for label in labels})


class Execution:
    """A subclass says what the declared functions do."""

    def __init__(self) -> None:
        # The paths on which the behaviour is undefined.
        self.traps: list[Truth] = []
        self._values: dict[str, Any] = {}

    def call(self, name: str, arguments: Sequence[Bits], width: int, path: Truth) -> Bits:
        raise NotImplementedError

    def multiply(self, a: Bits, b: Bits) -> Bits:
        """The exact unsigned product."""
        return resize(a, 2 * a.size()) * resize(b, 2 * a.size())

    def is_possible(self, path: Truth) -> bool:
        return not z3.is_false(path)

    def run(self, function: Function, *arguments: Bits | int) -> None:
        for (width, name), value in zip(function.parameters, arguments, strict=True):
            self._values[name] = z3.BitVecVal(value, int(width)) if type(value) is int else value
        entries: dict[str, dict[str, Truth]] = {next(iter(function.blocks)): {'': z3.BoolVal(True)}}
        for label, block in function.blocks.items():
            if label not in entries:
                continue
            path = z3.Or(*entries[label].values())
            for line in block.lines[:-1]:
                name, _, text = line.rpartition(' = ')
                self._values[name] = self._compute(text, entries[label], path)
            for target, condition in self._exits(block, path):
                taken = z3.And(path, condition)
                if self.is_possible(taken):
                    edges = entries.setdefault(target, {})
                    edges[label] = z3.Or(edges[label], taken) if label in edges else taken

    def _operand(self, width: str, text: str) -> Bits:
        if text.startswith('%'):
            return self._values[text]
        if text in ('undef', 'poison'):
            return z3.FreshConst(z3.BitVecSort(int(width)))
        return z3.BitVecVal({'true': 1, 'false': 0}.get(text, text), int(width))

    def _typed_operands(self, text: str) -> list[Bits]:
        return [self._operand(*pair) for pair in re.findall(rf'\bi(\d+) ({OPERAND})', text)]

    def _exits(self, block: Block, path: Truth) -> list[tuple[str, Truth]]:
        """Where the block may lead, and when."""
        line, targets = block.lines[-1], block.successors
        if line == 'unreachable':
            self.traps.append(path)
        elif line != 'ret void' and not line.startswith(('br ', 'switch ')):
            raise NoMeaning(f'compiled.py cannot read: {line}')
        if len(targets) < 2:
            return [(target, True) for target in targets]
        value, *cases = self._typed_operands(line)
        if line.startswith('br '):
            cases = [z3.BitVecVal(0, 1)]
        if z3.is_bv_value(value):
            matches = [target for target, case in zip(targets[1:], cases) if case.eq(value)]
            return [((matches or targets)[0], True)]
        return [(targets[0], z3.And([value != case for case in cases])),
                *((target, value == case) for target, case in zip(targets[1:], cases))]

    def _compute(self, text: str, entries: dict[str, Truth], path: Truth) -> Any:
        if found := re.match(r'phi i(\d+) ', text):
            (value, _), *others = [(self._operand(found[1], value), entries[label])
                                   for value, label in re.findall(r'\[ (\S+), (\S+) \]', text)
                                   if label in entries]
            for other, taken in others:
                value = value if other.eq(value) else z3.If(taken, other, value)
            return value
        if found := re.fullmatch(r'freeze .* (%\S+)', text):
            return self._values[found[1]]
        if found := re.fullmatch(r'extractvalue {.*} (\S+), (\d)', text):
            return self._values[found[1]][int(found[2])]
        if found := re.fullmatch(r'call (?:i(\d+)|void) @(\w+)\((.*)\)', text):
            return self.call(found[2], self._typed_operands(found[3]), int(found[1] or 0), path)
        if re.match(r'call void @llvm\.(ubsantrap|experimental\.noalias)', text):
            return None
        sources, result = self._arithmetic(text)
        if not all(map(z3.is_bv_value, sources)):
            return result
        # Constants stay constants, so that branches on them are decided here.
        return tuple(map(z3.simplify, result)) if isinstance(result, tuple) else z3.simplify(result)

    def _arithmetic(self, text: str) -> tuple[list[Bits], Any]:
        """The sources and the result."""
        if found := re.fullmatch(rf'(\w+)(?: (\w+))? i(\d+) ({OPERAND}), ({OPERAND})', text):
            a, b = sources = [self._operand(found[3], found[index]) for index in (4, 5)]
            if found[1] == 'icmp':
                return sources, generic.evaluate('G_ICMP', sources, Context(predicate=found[2]))[0]
            if found[1] == 'mul':
                return sources, resize(self.multiply(a, b), a.size())
            if found[1] in BINARY:
                return sources, BINARY[found[1]](a, b)
        elif found := re.fullmatch(r'(zext|sext|trunc) (.*) to i(\d+)', text):
            sources = self._typed_operands(found[2])
            return sources, resize(sources[0], int(found[3]), found[1] == 'sext')
        elif re.match(r'select i1 \S+, i\d', text):
            test, a, b = sources = self._typed_operands(text)
            if z3.is_bv_value(test):
                chosen = a if test.as_long() else b
                return [chosen], chosen
            return sources, z3.If(is_set(test, 0), a, b)
        elif found := re.fullmatch(r'call .* @llvm\.([\w.]+)\.i\d+\((.*)\)', text):
            sources = self._typed_operands(found[2])
            if found[1] == 'umul.with.overflow':
                low, high = split(self.multiply(*sources), sources[0].size())
                return sources, (low, bit(high != 0))
            if found[1] in INTRINSICS:
                return sources, INTRINSICS[found[1]](*sources)
        raise NoMeaning(f'compiled.py cannot read: {text}')
