#!/usr/bin/env python3
"""Writes OUTDIR/GPU/NAME.ll and NAME.test for each kernel, and each GPU that it suits.

usage: make_kernels.py OUTDIR

CLANG in the environment names the compiler; clang-22 by default.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import answers

CDNA = ["gfx908", "gfx90a", "gfx942", "gfx950"]
RDNA = ["gfx1100", "gfx1200"]
KERNELS: dict[str, tuple[list[str], Callable[[Random], str]]] = {
    "scan": (["gfx906", "gfx942", "gfx950", "gfx1030", *RDNA], answers.scan),
    "gemm-mfma": (CDNA, lambda rng: answers.gemm(rng, items=256)),
    "gemm-wmma": (RDNA, lambda rng: answers.gemm(rng, items=128)),
    "attention": (["gfx90a", "gfx942", "gfx950", "gfx1150", *RDNA], answers.attention),
    "conv-int8": (["gfx906", "gfx942", "gfx1030", *RDNA], answers.convolution),
    "mul256": (["gfx906", "gfx942", "gfx1030", *RDNA], answers.multiplication),
}


def make(folder: Path) -> Iterator[tuple[str, Path]]:
    """Yields each GPU and file of IR."""
    for name, (gpus, write_tests) in KERNELS.items():
        tests = write_tests(Random(name))
        for gpu in gpus:
            output = folder / gpu / f"{name}.ll"
            output.parent.mkdir(parents=True, exist_ok=True)
            # Internalizing drops the callable copy that clang makes of each kernel.
            subprocess.run([os.environ.get("CLANG", "clang-22"), "--target=amdgcn-amd-amdhsa",
                            f"-mcpu={gpu}", "-nogpulib", "-cl-std=CL2.0", "-O3", "-Werror", "-S",
                            "-emit-llvm", "-mllvm", "-amdgpu-internalize-symbols",
                            Path(__file__).with_name(f"{name}.cl"), "-o", output], check=True)
            output.with_suffix(".test").write_text(tests)
            yield gpu, output


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    print(f"Wrote {len(list(make(Path(sys.argv[1]))))} files of IR in {sys.argv[1]}")
