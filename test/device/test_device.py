"""Runs wavesel-bench --device on the stand-in. BENCH and STAND_IN in the environment name them."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

STAND_IN = f"--hip-library={os.environ['STAND_IN']}"
# One updates its buffer in place and one counts launches, so a stale input or a late check shows.
KERNELS = """target triple = "amdgcn-amd-amdhsa"
@launches = internal addrspace(1) global i32 0

define amdgpu_kernel void @scale(i8 %bias, ptr addrspace(1) %data, i32 %divisor) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %at = getelementptr [2 x i32], ptr addrspace(1) %data, i32 %y, i32 %x
  %old = load i32, ptr addrspace(1) %at
  %fresh = icmp ugt i32 %old, 9
  br i1 %fresh, label %update, label %done
update:
  %part = udiv i32 %old, %divisor
  %wide = zext i8 %bias to i32
  %new = add i32 %part, %wide
  store i32 %new, ptr addrspace(1) %at
  br label %done
done:
  ret void
}

define amdgpu_kernel void @count(ptr addrspace(1) %out) {
  %before = atomicrmw add ptr addrspace(1) @launches, i32 1 monotonic
  store i32 %before, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @shared(ptr addrspace(3) %lds) {
  ret void
}
"""
SCALE = """[test]
name: two groups
kernel_name: scale
dimensions: 2
global_size: 2 2
local_size: 2 1
arg_in: 0 uchar 1
arg_in: 1 buffer int[4] 10 20 30 40
arg_out: 1 buffer int[4] 2 3 4 5
arg_in: 2 int 10
"""
COUNT = "[test]\nname: first\nkernel_name: count\narg_out: 0 buffer int[1] 0\n"
SHARED = "[test]\nname: lds\nkernel_name: shared\narg_in: 0 buffer int[4] NULL\n"


class DeviceTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.json, self.tests = self.folder / "report.json", self.folder / "kernels.test"
        self.kernels = self.folder / "kernels.ll"
        self.kernels.write_text(KERNELS)
        self.tests.write_text(SCALE)

    def bench(self, status: int, *arguments: str | Path, **variables: str) -> str:
        done = subprocess.run([os.environ["BENCH"], "--json", self.json, *arguments], text=True,
                              env={**os.environ, "STAND_IN_GPU": "gfx1100", **variables},
                              capture_output=True, timeout=120)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def device(self, status: int, *arguments: str, **variables: str) -> str:
        return self.bench(status, "--device", STAND_IN, self.kernels, *arguments, **variables)

    def report(self) -> Any:
        return json.loads(self.json.read_text())

    def test_the_events_span_one_launch_of_each_selectors_own_code(self) -> None:
        # More waits on one side keep the two counts from being equal by chance.
        slower = "--wavesel-flag=-amdgpu-waitcnt-forcezero"
        for gpu, target in ("gfx1100", "gfx1100"), ("gfx942", "gfx942:sramecc+:xnack-"):
            with self.subTest(gpu):
                self.bench(0, "--quick", slower, f"--gpu={gpu}", self.kernels)
                self.assertNotIn("device", self.report())
                simulated = self.report()["results"][0]
                self.device(0, slower, STAND_IN_GPU=target)
                self.assertEqual(self.report()["settings"]["gpus"], [gpu])
                test, = self.report()["device"]["tests"]
                self.assertGreater(test["wavesel"]["time_ns"], test["dag"]["time_ns"])
                for selector in "wavesel", "dag":
                    counts, = (each["simulated"] for each in simulated[selector]["functions"]
                               if each["name"] == "scale")
                    units = "salu", "valu", "smem", "vmem", "lds", "branch", "wait"
                    self.assertAlmostEqual(test[selector]["time_ns"],
                                           1000 * sum(counts[unit] for unit in units), delta=1)

    def test_a_saved_run_opens_whole_and_is_still_not_a_gpus(self) -> None:
        self.tests.write_text(SCALE + COUNT + SHARED)
        printed, saved = self.device(0, "--gpu=gfx1100"), self.report()
        self.assertIs(saved["device"]["stand_in"], True)
        again = self.bench(0, "--load", self.json)
        self.assertEqual(self.report(), saved)
        for text in printed, again:
            self.assertIn("these are not a GPU's times", text)
            self.assertIn("geometric mean over 2 of 3 tests", text)
        saved["device"]["tests"][0]["dag"] = {}
        self.json.write_text(json.dumps(saved))
        self.assertIn("device.tests[0].dag", self.bench(1, "--load", self.json))

    def test_a_failure_gets_no_time_and_spares_the_next_test(self) -> None:
        for message, old, new in [
                ("argument 1, element 3: wanted 6", "4 5", "4 6"),
                ("hipModuleLaunchKernel failed", "global_size: 2 2", "global_size: 2 3"),
                ("argument 2 has 8 bytes", "2 int", "2 long"),
                ("argument 2 is not given", "arg_in: 2 int 10", ""),
                ("has no argument 3", "arg_in: 2", "arg_in: 3"),
                ("no kernel 'absent'", "scale", "absent")]:
            with self.subTest(message):
                self.tests.write_text(SCALE.replace(old, new) + COUNT)
                self.assertIn(message, self.device(2))
                failed, passed = self.report()["device"]["tests"]
                for selector in "wavesel", "dag":
                    self.assertEqual(list(failed[selector]), ["failure"])
                    self.assertEqual(list(passed[selector]), ["time_ns"])

    def test_an_abort_or_a_refusal_is_reported(self) -> None:
        self.assertIn("wavesel: Aborted", self.device(2, STAND_IN_ABORTS="1"))
        self.assertIn("wavesel: no code object",
                      self.device(2, "--wavesel-flag=-wavesel-disable-rule=no-such-rule"))
        self.assertIn("time_ns", self.report()["device"]["tests"][0]["dag"])

    def test_a_run_that_launches_nothing_does_not_pass(self) -> None:
        self.tests.write_text(SHARED + SCALE + "global_offset: 1 0\n"
                              + SCALE.replace("global_size: 2 2", "global_size: 3 2"))
        printed = self.device(2)
        for reason in "no pointer to LDS", "no global offset", "only whole workgroups":
            self.assertIn(reason, printed)

    def test_what_cannot_run_is_refused(self) -> None:
        for message, arguments in {
                "no HIP runtime": ["--device", f"--hip-library={self.folder}/absent.so"],
                "it has no hipGetDeviceCount": ["--device", "--hip-library=libm.so.6"],
                "is a gfx1100, and cannot run code for gfx942": ["--device", STAND_IN,
                                                                 "--gpu=gfx1100,gfx942"],
                "--hip-library needs --device": [STAND_IN],
                "--hip-library needs a name": ["--device", "--hip-library="],
                "--device does not go with --trials": ["--device", "--trials=2"]}.items():
            with self.subTest(message):
                self.assertIn(message, self.bench(1, self.kernels, *arguments))
        self.assertIn("no device: hipGetDeviceCount failed", self.device(1, STAND_IN_GPU=""))
        self.assertIn("gfx9999", self.device(1, STAND_IN_GPU="gfx9999"))
        self.tests.write_text("nonsense")
        self.assertIn("kernels.test:1", self.device(1))
        self.tests.unlink()
        self.assertIn("needs a NAME.test", self.device(1))
        self.assertFalse(self.json.exists())


if __name__ == "__main__":
    unittest.main()
