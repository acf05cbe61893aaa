"""Each kernel's tests for the simulator: seeded inputs, and answers from plain arithmetic."""

import itertools
from collections.abc import Sequence
from random import Random

Numbers = Sequence[float]


def buffer(element: str, values: Numbers) -> str:
    return f"buffer {element}[{len(values)}] " + " ".join(map(str, values))


def test(kernel: str, grid: Sequence[int], wanted: str, *inputs: str) -> str:
    """A kernel's first argument is its output."""
    lines = ["[test]", f"name: {kernel}", f"kernel_name: {kernel}", f"dimensions: {len(grid)}",
             "global_size: " + " ".join(map(str, grid)), f"arg_out: 0 {wanted}"]
    lines += [f"arg_in: {index} {text}" for index, text in enumerate(inputs, 1)]
    return "\n".join(lines) + "\n"


def matrix(rng: Random, rows: int, columns: int, limit: int, unit: float = 1) -> list[Numbers]:
    return [[rng.randrange(-limit, limit) * unit for _ in range(columns)] for _ in range(rows)]


def flat(rows: Sequence[Numbers]) -> Numbers:
    return [value for row in rows for value in row]


def dot(first: Numbers, second: Numbers) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))


def scan(rng: Random) -> str:
    rows = matrix(rng, 4, 192, 1 << 20)
    sums = [list(itertools.accumulate(row)) for row in rows]
    tiles = matrix(rng, 4 * 16, 64, 1 << 20, 1 / 8)
    return (test("scan", [128], buffer("int", flat(sums)), buffer("int", flat(rows)), "uint 192")
            + test("reduce", [128], buffer("float", [max(tile) for tile in tiles]),
                   buffer("float", flat(tiles)), "uint 16"))


def gemm(rng: Random, items: int) -> str:
    # These sums are exact in a float, in any order.
    a, b = matrix(rng, 64, 96, 32, 1 / 4), matrix(rng, 128, 96, 32, 1 / 4)
    product = [dot(row, column) for row in a for column in b]
    return test("gemm", [items, 2], buffer("float", product), buffer("half", flat(a)),
                buffer("half", flat(b)), "uint 128", "uint 96")


def attention(rng: Random) -> str:
    length, past, scale = 24, 6, 0.375
    queries, keys, values = (matrix(rng, rows, 64, 64, 1 / 64) for rows in (16, length, length))
    wanted = []
    for number, query in enumerate(queries):
        seen = past + number + 1
        weights = [2 ** (dot(query, key) * scale) for key in keys[:seen]]
        wanted += [dot(weights, column) / sum(weights) for column in zip(*values[:seen])]
    return test("attention", [128], buffer("float", wanted) + " tolerance 0.00001",
                *(buffer("half", flat(rows)) for rows in (queries, keys, values)),
                f"uint {length}", f"uint {past}", f"float {scale}")


def convolution(rng: Random) -> str:
    groups, quads, shift = 2, 4, 9
    image = matrix(rng, 10 * 10, quads * 4, 128)
    # By group, tap, quad of input channels and output channel.
    weights = matrix(rng, groups * 9 * quads * 4, 4, 128)
    wanted = []
    for group, y, x, channel in itertools.product(range(groups), range(8), range(8), range(4)):
        total = sum(dot(image[(y + tap // 3) * 10 + x + tap % 3][quad * 4:quad * 4 + 4],
                        weights[((group * 9 + tap) * quads + quad) * 4 + channel])
                    for tap in range(9) for quad in range(quads))
        wanted.append(max(-128, min(127, int(total) >> shift)))
    return test("convolve", [groups * 64], buffer("char", wanted), buffer("char", flat(image)),
                buffer("char", flat(weights)), f"uint {quads}", f"uint {shift}")


def multiplication(rng: Random) -> str:
    def limbs(numbers: Sequence[int]) -> str:
        return buffer("uint", [n >> bit & 0xffffffff for n in numbers for bit in range(0, 256, 32)])

    rounds, modulus = 3, 1 << 256
    # The first pair carries through every limb.
    xs, ys = ([modulus - 1] + [rng.getrandbits(256) for _ in range(63)] for _ in range(2))
    wanted = xs
    for _ in range(rounds):
        wanted = [sum(divmod(x * y, modulus)) % modulus for x, y in zip(wanted, ys)]
    return "".join(test(kernel, [64], limbs(wanted), limbs(xs), limbs(ys), f"uint {rounds}")
                   for kernel in ("limbs32", "limbs64"))
