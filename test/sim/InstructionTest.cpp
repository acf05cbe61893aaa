// The corners of single instructions, which compiled code seldom reaches.

#include "test/sim/Toolchain.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace wavesel::sim {
namespace {

/// The code runs on lanes 0 to 19. It finds the lane's number in v1, and leaves its result in v2,
/// which starts as 0xaaaabbbb. It may use v3 to v5 and s20 to s23.
struct Corner {
  const char *Processor;
  const char *Code;
  uint32_t Wanted;
  unsigned Lane = 0;
};

constexpr unsigned NumLanes = 20;

constexpr Corner Corners[] = {
    // The other half of a register.
    {"gfx942", "v_add_u16 v2, 1, v2", 0x0000bbbc},
    {"gfx942", "v_mad_u16 v2, v2, 1, 1", 0xaaaabbbc},
    {"gfx942", "v_mad_u16 v2, v2, 1, 1 op_sel:[1,0,0,1]", 0xaaabbbbb},
    {"gfx1030", "v_add_nc_u16 v2, 1, v2", 0xaaaabbbc},
    {"gfx1100", "v_mov_b16 v2.h, v2.l", 0xbbbbbbbb},
    {"gfx900", "v_mov_b32_sdwa v2, sext(v2) dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:BYTE_0",
     0xffbb0000},
    {"gfx900", "v_mov_b32_sdwa v2, v2 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_3",
     0xffffaa00},
    {"gfx1100", "v_pk_sub_u16 v2, v2, v2 op_sel:[1,0] op_sel_hi:[0,1] clamp", 0x11110000},
    // Counts and fields.
    {"gfx1100", "v_lshlrev_b32 v2, 33, 1", 2},
    {"gfx1100", "v_bfe_u32 v2, v2, 0, 32", 0},
    {"gfx1100", "s_bfe_u32 s20, -1, 0x200000\nv_mov_b32 v2, s20", 0xffffffff},
    {"gfx1100", "v_perm_b32 v2, 1, v2, 0x0d0c0804", 0xff00ff01},
    // Lane masks hold zeros for inactive lanes.
    {"gfx942", "v_cmp_eq_u32 s[20:21], 0, 0\nv_mov_b32 v2, s20", 0xfffff},
    {"gfx1100", "v_add_co_u32 v3, s20, -1, v1\nv_mov_b32 v2, s20", 0xffffe},
    // Floating point.
    {"gfx1100", "v_mul_f32 v2, 1.0, 1", 1},
    {"gfx1100", "s_denorm_mode 12\nv_mul_f32 v2, 1.0, 1", 0},
    {"gfx1100", "s_round_mode 1\nv_add_f32 v2, 1.0, 1", 0x3f800001},
    {"gfx1100", "v_max_f32 v2, 0x7f800001, 1.0", 0x7fc00001},
    {"gfx1100", "v_max_f32 v2, 0x7fc00000, 1.0", 0x3f800000},
    {"gfx1200", "v_max_num_f32 v2, 0x7f800001, 0x7f800001", 0x7fc00001},
    {"gfx1200", "v_max_num_f32 v2, 0x7f800001, 1.0", 0x3f800000},
    {"gfx1100", "v_add_f32 v2, 0x7fc00000, 1.0 clamp", 0},
    {"gfx1100", "v_add_f32 v2, 1.0, 1.0 mul:2", 0x40000000},
    {"gfx1100", "s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0\nv_add_f32 v2, 1.0, 1.0 mul:2",
     0x40800000},
    {"gfx1100", "v_fract_f32 v2, 0x80800000", 0x3f7fffff},
    {"gfx1100", "v_cvt_pk_rtz_f16_f32 v2, 0x7f000000, 1.0", 0x3c007bff},
    {"gfx1100", "v_trig_preop_f64 v[2:3], 1.0, 0", 0x6dc9c882},
    // A constant factor or addend is its own bits, also where they are the code of an inline one.
    {"gfx942", "v_fmaak_f32 v2, 0, v1, 0x87", 0x87},
    {"gfx1030", "v_fmamk_f32 v2, 1.0, 0xf2, v1", 0xf2},
    {"gfx1030", "v_fmaak_f16 v2, 0, v1, 0xc1", 0xaaaa00c1},
    {"gfx1100", "v_mov_b32 v3, 1.0\nv_fmaak_f32 v2, 0x81, v3, 0x81", 0x102},
    {"gfx1100", "v_dual_fmaak_f32 v3, 0, v1, 0x87 :: v_dual_mov_b32 v2, 0x87", 0x87},
    {"gfx1100", "v_dual_mov_b32 v3, 0 :: v_dual_fmaak_f32 v2, 0, v1, 0x87", 0x87},
    {"gfx1200", "s_fmaak_f32 s20, 0, 0, 0x87\nv_mov_b32 v2, s20", 0x87},
    {"gfx700", "v_madak_f32 v2, 0, v1, 0xf2", 0},
    {"gfx900", "v_madak_f32 v2, 0, v1, 0xf2", 0},
    // The steps of a division. Only a zero that is far from the other operand sets the flag.
    {"gfx1100", "s_mov_b32 vcc_lo, -1\nv_div_fmas_f32 v2, 0, 0, 1.0", 0x1f800000},
    {"gfx1100", "s_mov_b32 vcc_lo, -1\nv_div_fmas_f32 v2, 0, 0, 2.0", 0x60000000},
    {"gfx1100", "v_div_scale_f32 v3, vcc_lo, 0, 1.0, 0\nv_cndmask_b32_e64 v2, 0, 1, vcc_lo", 1},
    {"gfx1100", "v_div_scale_f32 v3, vcc_lo, 0, 0, 0\nv_cndmask_b32_e64 v2, 0, 1, vcc_lo", 0},
    {"gfx1100",
     "s_denorm_mode 12\nv_div_scale_f32 v3, vcc_lo, 1, 1, 1.0\nv_cndmask_b32_e64 v2, 0, 1, vcc_lo",
     1},
    {"gfx1100", "v_div_scale_f32 v2, vcc_lo, 0x0f800000, 1.0, 0x0f800000", 0x2f800000},
    // Which source DPP moves, when lane 5 reads from lane 4.
    {"gfx1100", "v_mov_b32 v3, 1\nv_subrev_nc_u32_dpp v2, v3, v1 row_shr:1", 3, 5},
    {"gfx900", "v_mov_b32 v3, 1\ns_nop 1\nv_subrev_co_u32_dpp v2, vcc, v3, v1 row_shr:1", 3, 5},
    {"gfx1100", "v_mov_b32 v3, 1\nv_subrev_f32_dpp v2, v3, v1 row_shr:1", 4, 5},
    {"gfx1030", "v_mov_b32 v3, 1\nv_lshlrev_b32_dpp v2, v3, v1 row_shr:1", 8, 5},
    {"gfx1100", "v_mov_b32 v3, 1\nv_lshlrev_b32_dpp v2, v3, v1 row_shr:1", 10, 5},
    // Across lanes.
    {"gfx942", "v_mov_b32_dpp v2, v1 row_shr:1", 16, 17},
    {"gfx942", "v_mov_b32_dpp v2, v1 row_shr:1", 0xaaaabbbb, 16},
    {"gfx942", "v_mov_b32_dpp v2, v1 row_shl:1 bound_ctrl:1", 0, 19},
    {"gfx942", "v_mov_b32_dpp v2, v1 row_bcast:15 row_mask:0xa", 15, 18},
    {"gfx1100", "v_mov_b32_dpp v2, v1 dpp8:[7,6,5,4,3,2,1,0]", 14, 9},
    {"gfx1100", "v_permlanex16_b32 v2, v1, 0x30, 0", 19, 1},
    {"gfx1100", "ds_bpermute_b32 v2, v1, v1 offset:4", 3, 8},
    {"gfx1100", "ds_swizzle_b32 v2, v1 offset:swizzle(SWAP,4)", 5, 1},
    {"gfx1100", "v_mbcnt_lo_u32_b32 v2, 0x55, 1", 4, 5},
    {"gfx1100", "ds_swizzle_b32 v2, v1 offset:swizzle(ROTATE,0,3)", 8, 5},
    {"gfx1100", "ds_swizzle_b32 v2, v1 offset:swizzle(ROTATE,1,3)", 2, 5},
    {"gfx1100", "ds_swizzle_b32 v2, v1 offset:swizzle(FFT,0)", 12, 6},
    {"gfx1200", "v_mov_b32 v3, 2\nv_permlanex16_var_b32 v2, v1, v3", 18, 7},
    {"gfx950", "v_permlane16_swap_b32 v2, v1", 2, 18},
    {"gfx950", "v_permlane16_swap_b32 v2, v1", 0xaaaabbbb, 2},
    {"gfx950", "v_permlane16_swap_b32 v1, v2", 18, 2},
    {"gfx950", "v_permlane16_swap_b32 v1, v2", 0xaaaabbbb, 4},
    {"gfx950", "v_permlane16_swap_b32 v1, v2 bound_ctrl:1", 0, 4},
    {"gfx950",
     "s_or_saveexec_b64 s[20:21], -1\nv_mbcnt_hi_u32_b32 v3, -1, 32\nv_permlane32_swap_b32 v3, v2\n"
     "s_mov_b64 exec, s[20:21]",
     37, 5},
    {"gfx942", "v_mov_b32 v5, v1\nv_mov_b64_dpp v[2:3], v[4:5] row_newbcast:2\nv_mov_b32 v2, v3",
     18, 16},
    // Dot products, of (1, 2) with itself unless they say otherwise.
    {"gfx906", "v_mov_b32 v3, 0x40003c00\nv_dot2_f32_f16 v2, v3, v3, 1.0 neg_lo:[1,0,0]",
     0x40800000},
    {"gfx906", "v_mov_b32 v3, 0x40003c00\nv_dot2_f32_f16 v2, 2.0, v3, 0 op_sel_hi:[0,1,1]",
     0x40c00000},
    {"gfx906", "v_mov_b32 v3, 0x20001\nv_dot2_u32_u16 v2, v3, v3, 0 op_sel:[1,0,0]", 6},
    {"gfx950", "v_mov_b32 v3, 0x40003f80\nv_dot2_f32_bf16 v2, v3, v3, 1.0", 0x40c00000},
    {"gfx1100", "v_mov_b32 v3, 0x40003f80\nv_dot2_bf16_bf16 v2.l, v3, v3, 1.0", 0xaaaa40c0},
    {"gfx1200", "v_mov_b32 v3, 0x4038\nv_dot4_f32_fp8_bf8 v2, v3, 0x403c, 1.0", 0x40c00000},
    {"gfx1150", "v_dot4_i32_iu8 v2, -1, -1, 0 neg_lo:[1,0,0]", 0xfffffc04},
    // What gfx908 and gfx950 add.
    {"gfx908", "v_accvgpr_write_b32 a1, v1\nv_accvgpr_read_b32 v2, a1", 7, 7},
    {"gfx950", "v_mov_b32 v3, 0xf0\nv_mov_b32 v4, 0xcc\nv_bitop3_b32 v2, v3, v4, v2 bitop3:0x28",
     0x38},
    {"gfx950", "v_bitop3_b16 v2, v2, 0, 0 bitop3:0xf op_sel:[1,0,0,0]", 0xaaaa5555},
    {"gfx950", "v_mov_b32 v3, 0x3f818000\nv_cvt_pk_bf16_f32 v2, v3, -2.0", 0xc0003f82},
    {"gfx950", "v_cvt_pk_f16_f32 v2, 1.0, -2.0", 0xc0003c00},
    {"gfx950", "v_cvt_f32_bf16_sdwa v2, -v2 src0_sel:WORD_1", 0x2aaa0000},
    {"gfx950", "v_ashr_pk_i8_i32 v2, v2, 12, 2", 0xaaaa0380},
    {"gfx950", "v_med3_i16 v2, v2, 5, -3", 0xaaaafffd},
    // Small floats. As bytes, 0xbb is -1.375 in E4M3 and -0.875 in E5M2, and half that on gfx942.
    {"gfx950", "v_cvt_f32_fp8 v2, v2", 0xbfb00000},
    {"gfx950", "v_cvt_f32_bf8 v2, v2", 0xbf600000},
    {"gfx942", "v_cvt_f32_fp8_e64 v2, v2", 0xbf300000},
    {"gfx942", "v_cvt_f32_bf8_e64 v2, v2", 0xbee00000},
    {"gfx950", "v_cvt_f32_fp8_sdwa v2, v2 src0_sel:BYTE_2", 0xbea00000},
    {"gfx1200", "v_cvt_f32_fp8 v2, v2 byte_sel:3", 0xbea00000},
    {"gfx1200", "v_cvt_pk_f32_fp8_e64 v[2:3], v2 op_sel:[1,0]", 0xbea00000},
    {"gfx950", "v_cvt_pk_fp8_f32 v2, 1.0, -2.0 op_sel:[0,0,1]", 0xc038bbbb},
    {"gfx942", "v_cvt_pk_bf8_f32 v2, 1.0, -2.0", 0xaaaac440},
    {"gfx1200", "v_mov_b32 v3, -4.0\nv_cvt_pk_fp8_f32 v2, 0x3f980000, |v3|", 0xaaaa483a},
    {"gfx1200", "v_cvt_pk_fp8_f32 v2, 0x447a0000, 0", 0xaaaa007f},
    {"gfx1200", "v_cvt_pk_bf8_f32 v2, 0x7f000000, 0", 0xaaaa007c},
    {"gfx950", "v_cvt_scalef32_f32_fp8 v2, v2, 4.0 op_sel:[0,1,0]", 0xbfa00000},
    {"gfx950", "v_cvt_scalef32_f16_bf8 v2, v2, 2.0 op_sel:[0,0,1]", 0xbf00bbbb},
    {"gfx950", "v_cvt_scalef32_pk_bf16_fp4 v2, v2, 1.0 op_sel:[1,0,0]", 0xbfc0bfc0},
    {"gfx950", "v_cvt_scalef32_pk_fp4_f32 v2, 4.0, -0.5, 0.5 op_sel:[0,0,1,0]", 0xaaaaa7bb},
    // 1.03125 lies a quarter of the way from one E4M3 number to the next.
    {"gfx1200", "v_mov_b32 v3, 0xbfffffff\nv_cvt_sr_fp8_f32 v2, 0x3f840000, v3", 0xaaaabb38},
    {"gfx1200", "v_cvt_sr_fp8_f32 v2, 0x3f840000, -2.0 byte_sel:2", 0xaa39bbbb},
    {"gfx950", "v_mov_b32 v3, 0xbf800001\nv_cvt_sr_bf16_f32 v2, v3, -1 op_sel:[0,0,1]", 0xbf81bbbb},
    {"gfx950", "v_prng_b32 v2, v2", 0x555577b3},
    // A workgroup of one wave.
    {"gfx1010", "s_get_waveid_in_workgroup s20\nv_mov_b32 v2, s20", 0},
    {"gfx1200", "s_cmp_eq_u32 0, 1\ns_barrier_signal_isfirst -1\nv_mov_b32 v2, src_scc", 1},
    // Register selection.
    {"gfx1100", "v_dual_mov_b32 v1, v2 :: v_dual_mov_b32 v2, v1", 7, 7},
    {"gfx1100", "s_mov_b32 m0, 1\nv_movreld_b32 v1, 5", 5},
    {"gfx942", "s_set_gpr_idx_on 1, gpr_idx(SRC0)\nv_mov_b32 v2, v0\ns_set_gpr_idx_off", 7, 7},
    // gfx1250's integers and long literals.
    {"gfx1250", "v_mov_b64 v[4:5], 0x1ffffffff\nv_add_nc_u64 v[2:3], 1, v[4:5]\nv_mov_b32 v2, v3",
     2},
    {"gfx1250", "v_sub_nc_u64_e64 v[2:3], 1, 2 clamp", 0},
    {"gfx1250", "v_mul_u64_e64 v[2:3], -3, 5\nv_mov_b32 v2, v3", 0xffffffff},
    {"gfx1250", "v_min_i64 v[2:3], 0xfffffc18, 5", 0xfffffc18},
    {"gfx1250", "v_min_u64 v[2:3], -3, 5", 5},
    {"gfx1250", "v_mad_nc_i64_i32 v[2:3], -2, 3, 1\nv_mov_b32 v2, v3", 0xffffffff},
    {"gfx1250", "v_mad_u32 v2, 0x1000001, 3, 4", 0x3000007},
    {"gfx1250", "v_add_max_u32 v2, -1, 2, 7", 0xffffffff},
    {"gfx1250", "v_pk_add_min_i16 v2, v2, v2, 0x7fff8001", 0x80008000},
    {"gfx1250", "v_sat_pk4_i4_i8 v2, 0x7f03fe80", 0xaaaa73e8},
    {"gfx1250", "v_mov_b64 v[4:5], 0\nv_add_f64 v[2:3], lit64(0x1234), v[4:5]", 0x1234},
    {"gfx1250", "v_mov_b64 v[4:5], 2.0\nv_fmamk_f64 v[2:3], v[4:5], 42.0, v[4:5]\nv_mov_b32 v2, v3",
     0x40558000},
    {"gfx1250", "s_add_pc_i64 4\nv_mov_b32 v2, 0", 0xaaaabbbb},
    {"gfx1250", "v_dual_lshlrev_b32 v3, 1, v1 :: v_dual_bitop2_b32 v2, 15, v2 bitop3:0x14",
     0xaaaabbb4},
    {"gfx1250", "s_mov_b32 s20, 0\nv_dual_cndmask_b32 v2, -v2, v1, s20 :: v_dual_mov_b32 v4, v1",
     0x2aaabbbb},
    // Bfloats. A constant is in the high half, and a sum just over a tie rounds up.
    {"gfx1250", "v_pk_add_bf16 v2, 1.0, 2.0", 0x40400000},
    {"gfx1250", "v_mov_b32 v3, 0x3f88\nv_pk_fma_bf16 v2, v3, v3, 1", 0x3f91},
    {"gfx1250", "s_denorm_mode 0\nv_pk_add_bf16 v2, 1, 2", 3},
    {"gfx1250", "v_fma_mix_f32_bf16 v2, 2.0, 4.0, 1.0 op_sel:[1,0,0] op_sel_hi:[1,0,0]",
     0x41100000},
    {"gfx1250", "v_fma_mixhi_bf16 v2, 2.0, 4.0, 1.0", 0x4110bbbb},
    {"gfx1250", "v_rcp_bf16 v2, 0x4040", 0xaaaa3eab},
    {"gfx1250", "v_tanh_f32 v2, 0x7f800000", 0x3f800000},
    // Its small floats. Under clamp, fp8 stands for E5M3.
    {"gfx1250", "v_cvt_f16_fp8 v2, v2 byte_sel:2", 0xaaaab500},
    {"gfx1250", "v_cvt_pk_f16_bf8 v2, v2", 0xbb00bb00},
    {"gfx1250", "v_mov_b32 v3, 0x7c\nv_cvt_f32_fp8 v2, v3 clamp", 0x3fc00000},
    {"gfx1250", "v_cvt_pk_fp8_f32 v2, 1.0, 0x47800000 clamp", 0xaaaaf878},
    {"gfx1250",
     "v_mov_b32 v3, 0x40004000\nv_cvt_scalef32_pk8_fp4_f16 v2, v[2:5], 2.0\nv_bfe_u32 v2, v2, 8, 8",
     0x22},
    // Groups of lanes.
    {"gfx1250", "v_permlane_bcast_b32 v2, v1, 3, 8", 11, 9},
    {"gfx1250", "v_permlane_up_b32 v2, v1, 2, 8", 9, 9},
    {"gfx1250", "v_permlane_down_b32 v2, v1, 2, 8", 11, 9},
    {"gfx1250", "v_permlane_xor_b32 v2, v1, 8, 8", 1, 9},
    {"gfx1250", "v_permlane_xor_b32 v2, v1, 8, 8", 1, 1},
};

std::string kernelAround(StringRef Code) {
  return formatv(R"(
define amdgpu_kernel void @k(ptr addrspace(1) %out) {{
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %result = call i32 asm sideeffect "v_mov_b32 v1, $1\0Av_mov_b32 v2, 0xaaaabbbb\0A{0}",
      "=&{{v2},v,~{{v1},~{{v3},~{{v4},~{{v5},~{{s20},~{{s21},~{{s22},~{{s23}"(i32 %id)
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %place
  ret void
})",
                 Code);
}

TEST(Instruction, Corners) {
  for (const Corner &Case : Corners) {
    SCOPED_TRACE(std::string(Case.Processor) + ": " + Case.Code);
    std::unique_ptr<Simulator> Sim = compileAndLoad(kernelAround(Case.Code), Case.Processor);
    Memory Global;
    uint32_t Result = 0;
    uint64_t Out = Global.allocate(std::vector<uint8_t>(NumLanes * sizeof Result));
    Launch What{{Argument::of(Out)}, 1, {NumLanes, 1, 1}, {NumLanes, 1, 1}};
    RunOptions Options;
    Options.ChecksTiming = false;
    EXPECT_EQ(toString(Sim->run(Sim->object().Kernels[0], What, Global, Options).takeError()), "");
    Global.read(Out + Case.Lane * sizeof Result, &Result, sizeof Result);
    EXPECT_EQ(Result, Case.Wanted);
  }
}

} // namespace
} // namespace wavesel::sim
