"""The generators that a soak runs, and the GPUs and pipelines that it runs them for."""

import re
from collections.abc import Callable
from dataclasses import dataclass

WAVE64 = " -mattr=+wavefrontsize64"
GCN = ("gfx600", "gfx700", "gfx803", "gfx900", "gfx906")
CDNA = ("gfx908", "gfx90a", "gfx942", "gfx950")
RDNA = tuple(gpu + wave for gpu in ("gfx1010", "gfx1030", "gfx1100", "gfx1150", "gfx1200")
             for wave in ("", WAVE64))
GRAPHICS = ("gfx900", *RDNA)
GFX125 = ("gfx1250", "gfx1251")
PIPELINES = ("-O2", "-O2 -wavesel-pipeline=lean", "-O1", "-O0")


@dataclass(frozen=True)
class Case:
    """One failure of a batch, as the options that run it alone and those that print its IR."""
    replay: list[str]
    printing: list[str] | None = None


@dataclass(frozen=True)
class Generator:
    # Split into words before {bin}, {seed} and the like are filled in.
    command: str
    # What sizes a batch, and is left out to run one case.
    batch: str = ""
    # Finds the failures in a batch's output.
    cases: Callable[[str], list[Case]] = lambda _: []
    # None for a generator that chooses its own GPUs and pipeline.
    gpus: tuple[str, ...] | None = GCN + CDNA + RDNA + GFX125
    # It runs in one round of so many.
    period: int = 1
    # Matches the settings that the simulator cannot run.
    skips: str = "^$"


def shrunk_files(output: str) -> list[Case]:
    paths = re.findall(r"(?m)^  shrunk to \d+ instructions in (.*?\.ll); with the DAG", output)
    return [Case([path]) for path in paths]


def failing_names(output: str) -> list[str]:
    return re.findall(r"(?m)^(?:MISSING|BROKEN) (.*?) on gfx", output)


def printable(*options: str) -> Case:
    return Case([*options], [*options, "--print"])


def walked_cases(output: str) -> list[Case]:
    # A case's name is its intrinsic's, then types and a round; the walk runs no less than a family.
    def family(name: str) -> str:
        parts = name.partition("/")[0].split(".")
        return "|".join(".".join(parts[:count + 1]) for count in range(len(parts)))
    return [Case([f"--only={family(name)}"], [f"--print={name}"]) for name in failing_names(output)]


def swept_cases(output: str) -> list[Case]:
    return [printable(f"--only=^{re.escape(name)}$") for name in failing_names(output)]


def stress_cases(output: str) -> list[Case]:
    return [printable(f"--seed={name.removeprefix('stress/')}", "--stress=1")
            for name in failing_names(output)]


def intrinsic_cases(output: str) -> list[Case]:
    pairs = re.findall(r"(?m)^(--only=\S+) (--case=\d+): FAILS", output)
    return [printable(*pair) for pair in pairs]


def seeded_cases(output: str) -> list[Case]:
    return [printable(seed) for seed in re.findall(r"(?m)^(--seed=\d+) FAILS", output)]


FUZZ = "{bin}/wavesel-fuzz"
FUZZ_BATCH = "--seed={seed} --count=100 --max-shrunk=2 --failures={folder}"
TOPICS_BATCH = FUZZ_BATCH.replace("--count=100", "--count=300 --with=all")
SWEEP = "{test}/sweep/sweep --tools={tools} --plugin={plugin}"
INTRINSICS = "{bin}/wavesel-intrinsics --rough=seeded"
# A case depends on its number and not on the seed, so the seed samples many rounds.
INTRINSICS_BATCH = "--seed={seed} --rounds=25 --percent=1"
# At -O0 shaders spill, and before gfx11 a simulated one has no scratch.
SPILLING_SHADERS = r"gfx(9|10).*-O0"

# llvm-stress reaches all memory through flat pointers.
WITHOUT_FLAT = "gfx600"
# The generator's assembly uses v_lshlrev_b64.
WITHOUT_WIDE_SHIFT = "gfx[67]00"

GENERATORS = {
    "fuzz": Generator(FUZZ, FUZZ_BATCH, shrunk_files),
    "lanes": Generator(FUZZ, FUZZ_BATCH + " --lanes", shrunk_files),
    "topics": Generator(FUZZ, TOPICS_BATCH, shrunk_files),
    "mixed": Generator(FUZZ, TOPICS_BATCH + " --lanes", shrunk_files),
    "tuples": Generator(FUZZ, FUZZ_BATCH + " --lanes --with=tuples", shrunk_files,
                        gpus=GCN + CDNA),
    "budgets": Generator(FUZZ, FUZZ_BATCH + " --lanes --with=budgets", shrunk_files),
    "gotos": Generator(FUZZ, FUZZ_BATCH + " --gotos", shrunk_files),
    "named": Generator("{test}/oracle/named-registers --tools={tools} --plugin={plugin} "
                       "--sim={bin}/wavesel-sim", "--seed={seed} --count=30", seeded_cases,
                       skips=WITHOUT_WIDE_SHIFT),
    "walk": Generator("{bin}/wavesel-walk --seed={seed}", "--percent=0.3", walked_cases),
    "sweep": Generator(SWEEP, "--seed={seed} --percent=0.5", swept_cases),
    "stress": Generator(SWEEP, "--seed={seed} --stress=30", stress_cases, skips=WITHOUT_FLAT),
    "intrinsics": Generator(INTRINSICS, INTRINSICS_BATCH, intrinsic_cases, gpus=GRAPHICS,
                            skips=SPILLING_SHADERS),
    "buffers": Generator(INTRINSICS, INTRINSICS_BATCH + " --only=.*buffer.*", intrinsic_cases,
                         gpus=CDNA, skips=SPILLING_SHADERS),
    "shaders": Generator("{bin}/wavesel-shader-diff --rough=seeded --seed={seed} "
                         "{test}/graphics/tests/shaders.ll", gpus=GRAPHICS,
                         skips=SPILLING_SHADERS),
    "patterns": Generator(
        "{test}/prove/check-patterns --dump={bin}/wavesel-prove-dump --llc={tools}/llc "
        "--plugin={plugin} --sim={bin}/wavesel-sim --seed={seed} --keep={folder}",
        gpus=None, period=8),
}
