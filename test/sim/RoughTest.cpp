// Approximate instructions at the edges of their error.

#include "test/sim/Toolchain.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <gtest/gtest.h>
#include <set>

using namespace llvm;

namespace wavesel::sim {
namespace {

/// The code finds its input in v[0:1], and leaves its result there.
struct Edges {
  const char *Code;
  uint64_t Input, Lower, Nearest, Upper;
};

constexpr Edges Cases[] = {
    {"v_rcp_f32 v0, v0", 0x40400000, 0x3eaaaaaa, 0x3eaaaaab, 0x3eaaaaab},
    {"v_rcp_iflag_f32 v0, v0", 0xc0400000, 0xbeaaaaab, 0xbeaaaaab, 0xbeaaaaaa},
    {"v_sqrt_f32 v0, v0", 0x40000000, 0x3fb504f3, 0x3fb504f3, 0x3fb504f4},
    {"v_rsq_f32 v0, v0", 0x40000000, 0x3f3504f3, 0x3f3504f3, 0x3f3504f4},
    {"v_exp_f32 v0, v0", 0x3f000000, 0x3fb504f3, 0x3fb504f3, 0x3fb504f4},
    {"v_log_f32 v0, v0", 0x40400000, 0x3fcae00d, 0x3fcae00d, 0x3fcae00e},
    {"v_rcp_f64 v[0:1], v[0:1]", 0x4008000000000000, 0x3fd5555535555555, 0x3fd5555555555555,
     0x3fd5555575555555},
    // A half moves only if it is within a hundredth of a tie.
    {"v_rcp_f16 v0, v0", 0x3c4c, 0x3b72, 0x3b73, 0x3b73},
    {"v_rcp_f16 v0, v0", 0x4200, 0x3555, 0x3555, 0x3555},
    // Exact results stay, and so does the one that a division cannot mend.
    {"v_rcp_f32 v0, v0", 0x3f7fffff, 0x3f800001, 0x3f800001, 0x3f800001},
    {"v_rcp_f32 v0, v0", 0x40000000, 0x3f000000, 0x3f000000, 0x3f000000},
    {"v_rcp_f32 v0, v0", 0, 0x7f800000, 0x7f800000, 0x7f800000},
};

TEST(Rough, ReachesEachEdge) {
  for (const Edges &Case : Cases) {
    SCOPED_TRACE(Case.Code);
    const std::unique_ptr<Simulator> Sim = compileShaders(
        formatv(
            "define amdgpu_cs void @s() {{\ncall void asm sideeffect \"{0}\", \"\"()\nret void\n}",
            Case.Code)
            .str(),
        "gfx1030");
    auto Run = [&](Roughness Rough, uint64_t Seed = 0) {
      ShaderState Start;
      Start.Vectors = {{Lo_32(Case.Input)}, {Hi_32(Case.Input)}};
      RunOptions Options;
      Options.Rough = Rough;
      Options.RoughSeed = Seed;
      Memory Global;
      const ShaderState End = ExitOnError()(Sim->runShader("s", Start, Global, Options));
      return Make_64(End.Vectors[1][0], End.Vectors[0][0]);
    };
    EXPECT_EQ(Run(Roughness::Down), Case.Lower);
    EXPECT_EQ(Run(Roughness::None), Case.Nearest);
    EXPECT_EQ(Run(Roughness::Up), Case.Upper);
    std::set<uint64_t> Seen;
    for (uint64_t Seed = 0; Seed < 16; ++Seed)
      Seen.insert(Run(Roughness::Seeded, Seed));
    EXPECT_EQ(Seen, (std::set{Case.Lower, Case.Upper}));
  }
}

TEST(Rough, IsAnOptionOfTheCommand) {
  const TemporaryFile Object(compile(R"(
define amdgpu_kernel void @invert(ptr addrspace(1) %out, float %x) {
  %inverse = call float @llvm.amdgcn.rcp.f32(float %x)
  store float %inverse, ptr addrspace(1) %out
  ret void
})",
                                     "gfx942"));
  const TemporaryFile Tests("[test]\nkernel_name: invert\narg_out: 0 buffer uint[1] 0x3eaaaaab\n"
                            "arg_in: 1 float 3");
  for (auto [Option, ExitCode] :
       {std::pair("--rough=up", 0), {"--rough=down", 1}, {"--rough=no", 2}})
    EXPECT_EQ(runTool({SIMULATOR_PATH, Option, Object.path(), Tests.path()}).ExitCode, ExitCode);
}

} // namespace
} // namespace wavesel::sim
