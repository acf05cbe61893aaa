"""Runs the soak as a user does. BUILD and TOOLS in the environment name ours and LLVM's folders."""

import os
import re
import runpy
import shlex
import subprocess
import tempfile
import unittest
from argparse import Namespace
from itertools import islice
from pathlib import Path

SOAK = Path(__file__).with_name("soak")
BREAK = "-wavesel-disable-rule=no-such-rule"


class SoakTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(" kept")))

    def soak(self, status: int, *arguments: str) -> str:
        done = subprocess.run(
            [str(SOAK), f"--build={os.environ['BUILD']}", f"--tools={os.environ['TOOLS']}",
             f"--failures={self.folder}", "--seed=1", "--jobs=1", *arguments],
            capture_output=True, text=True, timeout=600)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def test_a_clean_run_keeps_nothing(self) -> None:
        self.assertIn("0 of 2 batches failed",
                      self.soak(0, "0", "--only=fuzz,lanes", "--flag=--count=5"))
        rule = "--flag=--only=^shift-across-words"
        self.assertIn("0 of 1 batches failed", self.soak(0, "0", "--only=patterns", rule))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_failure_is_kept_and_replays(self) -> None:
        for name, few in [("gotos", "--count=1"), ("stress", "--stress=2"),
                          ("walk", "--only=fabs --rounds=1 --percent=20")]:
            with self.subTest(name):
                printed = self.soak(1, "0", f"--only={name}", f"--flag={BREAK}",
                                    *(f"--flag={flag}" for flag in few.split()))
                kept, = self.folder.glob(f"{name}-*")
                self.assertIn("define ", min(kept.glob("*.ll")).read_text())
                replays = re.findall("  replay: (.*)", printed)
                self.assertEqual(replays, (kept / "replay.txt").read_text().splitlines())
                case = shlex.split(replays[1])
                for command, fails in (case, True), ([w for w in case if w != BREAK], False):
                    done = subprocess.run(command, capture_output=True, timeout=600)
                    self.assertEqual(done.returncode != 0, fails, done)

    def test_a_missing_tool_is_a_failure(self) -> None:
        (self.folder / "bin").mkdir()
        self.assertIn("No such file", self.soak(1, "0", "--only=fuzz", f"--build={self.folder}"))

    def test_the_plan_meets_every_generation_and_pipeline_on_new_seeds(self) -> None:
        plan, settings = runpy.run_path(str(SOAK))["plan"], 84
        batches = list(islice(plan(Namespace(seed=1, only=["fuzz"])), settings))
        self.assertEqual(len({batch.seed for batch in batches}), settings)
        for gpu in "gfx6", "gfx7", "gfx8", "gfx90", "gfx94", "gfx95", "gfx10", "gfx11", "gfx120", \
                "gfx125":
            for pipeline in "-O0", "-O2", "lean":
                self.assertTrue(any(gpu in batch.setting and batch.setting.endswith(pipeline)
                                    for batch in batches), (gpu, pipeline))

    def test_bad_arguments(self) -> None:
        for argument, message in [
                ("soon", "MINUTES"), ("-1", "0 or more"), ("nan", "0 or more"),
                ("--only=fuzz,none", "no generator is named 'none'"), ("--jobs=0", "1 or more"),
                (f"--build={self.folder}", "nothing is built"),
                (f"--failures={SOAK}", "Not a directory")]:
            with self.subTest(argument):
                self.assertIn(message, self.soak(2, argument))


if __name__ == "__main__":
    unittest.main()
