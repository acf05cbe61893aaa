"""Fails if wavesel's code for a kernel is wrong, or has a longer inner loop or lower occupancy
than the DAG's. CLANG, LLC, LLD, PLUGIN and SIMULATOR in the environment name the programs.

usage: test_kernels.py [OUTDIR]    OUTDIR keeps the IR and both selectors' assembly
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from make_kernels import make

SELECTORS: dict[str, list[str]] = {
    "wavesel": ["-load-pass-plugin", os.environ["PLUGIN"], "-global-isel", "-global-isel-abort=1",
                "-wavesel-verify"],
    "dag": [],
}
# As in wavesel-bench, waits and scheduling hints do not count.
INSTRUCTION = re.compile(r"^\t(?!s_(?:wait|nop|delay_alu|clause|(?:set_)?inst_prefetch))[a-z]",
                         re.M)
BLOCK = re.compile(r"^(?=\.LBB\d+_\d+:|; %bb\.\d+:)", re.M)


class Failure(Exception):
    pass


class Figures(NamedTuple):
    loop: int
    occupancy: int


def run(*command: str | Path) -> None:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise Failure(f"{Path(command[0]).name} exits with {done.returncode}: {done.stdout[:500]}")


def faulty_pairs(block: str) -> int:
    """Dual issues with like sources of one parity, which gfx11 must run as two instructions."""
    def parities(half: str) -> set[tuple[int, int]]:
        return {(place, int(source[1:]) % 2) for place, source in enumerate(half.split(", ")[1:3])
                if re.fullmatch(r"v\d+", source)}
    return sum(bool(parities(first) & parities(second))
               for first, second in re.findall(r"^\t(v_dual.*) :: (.*)", block, re.M))


def inner_loop_size(body: str, gpu: str) -> int:
    """The instructions of the loops that contain no other, which LLVM's comments mark."""
    blocks = BLOCK.split(body)
    headers = {block.split(":")[0].removeprefix(".L") for block in blocks
               if "Inner Loop Header" in block}
    if not headers:
        raise Failure("a kernel has no loop")
    loops = [block for block in blocks if "Inner Loop Header" in block
             or headers.intersection(re.findall(r"in Loop: Header=(\w+)", block))]
    labels = {block.split(":")[0] for block in loops}
    # An unconditional jump out of a loop runs once, after it.
    exits = sum(target not in labels for block in loops
                for target in re.findall(r"^\ts_branch (\S+)", block, re.M))
    parted = sum(map(faulty_pairs, loops)) if gpu.startswith("gfx11") else 0
    return sum(len(INSTRUCTION.findall(block)) for block in loops) + parted - exits


def measure(source: Path, gpu: str, selector: str) -> dict[str, Figures]:
    """Compiles a file, runs its tests, and returns each kernel's figures."""
    assembly, unlinked, linked = (source.with_suffix(f".{selector}.{suffix}")
                                  for suffix in ("s", "o", "hsaco"))
    llc = [os.environ["LLC"], f"-mcpu={gpu}", *SELECTORS[selector], str(source)]
    run(*llc, "-o", assembly)
    run(*llc, "-verify-machineinstrs", "-filetype=obj", "-o", unlinked)
    run(os.environ["LLD"], "-shared", unlinked, "-o", linked)
    run(os.environ["SIMULATOR"], linked, source.with_suffix(".test"))
    kernels = re.findall(r"-- Begin function (\w+)(.*?)-- End function.*?; Occupancy: (\d+)",
                         assembly.read_text(), re.S)
    if not kernels:
        raise Failure("the assembly has no kernel")
    return {name: Figures(inner_loop_size(body, gpu), int(waves)) for name, body, waves in kernels}


def compare(source: Path, gpu: str) -> bool:
    """Prints a row for each kernel of a file, and returns whether all pass."""
    figures = {}
    for selector in SELECTORS:
        try:
            figures[selector] = measure(source, gpu, selector)
        except Failure as failure:
            print(f"{source.stem:<22}{gpu:<9}FAILS with {selector}: {failure}".rstrip())
    if len(figures) < len(SELECTORS):
        return False
    passes = True
    for name, dag in figures["dag"].items():
        ours = figures["wavesel"][name]
        loses = ours.loop > dag.loop or ours.occupancy < dag.occupancy
        passes &= not loses
        print(f"{source.stem + '/' + name:<22}{gpu:<9}{ours.loop:>7}{dag.loop:>6}"
              f"{ours.occupancy:>11}{dag.occupancy:>6}{'  LOSES' if loses else ''}")
    return passes


def main() -> int:
    print(f"{'inner loop':>44}{'occupancy':>17}")
    print(f"{'kernel':<22}{'GPU':<9}{'wavesel':>7}{'DAG':>6}{'wavesel':>11}{'DAG':>6}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
        results = [compare(source, gpu) for gpu, source in make(folder)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
