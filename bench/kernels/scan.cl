// Prefix sums of rows, and maxima of their tiles. A wave takes a row or a tile at a time.

#include "wave.h"

#define ITEMS 64

static int wave_scan(int x) {
  x += DPP(x, ROW_SHR(1), 0xf);
  x += DPP(x, ROW_SHR(2), 0xf);
  x += DPP(x, ROW_SHR(4), 0xf);
  x += DPP(x, ROW_SHR(8), 0xf);
#if WAVE == 64
  x += DPP(x, ROW_BCAST_15, 0xa);
  return x + DPP(x, ROW_BCAST_31, 0xc);
#else
  int other = __builtin_amdgcn_permlanex16(x, x, -1, -1, false, false);
  return ITEM & 16 ? x + other : x;
#endif
}

static float wave_max(float x) {
  x = __builtin_fmaxf(x, DPP_FLOAT(x, QUAD_XOR_1));
  x = __builtin_fmaxf(x, DPP_FLOAT(x, QUAD_XOR_2));
  x = __builtin_fmaxf(x, DPP_FLOAT(x, ROW_HALF_MIRROR));
  x = __builtin_fmaxf(x, DPP_FLOAT(x, ROW_MIRROR));
  uint bits = as_uint(x);
#if defined(__gfx950__)
  uint2 pair = __builtin_amdgcn_permlane16_swap(bits, bits, false, false);
  bits = as_uint(__builtin_fmaxf(as_float(pair.x), as_float(pair.y)));
  pair = __builtin_amdgcn_permlane32_swap(bits, bits, false, false);
  return __builtin_fmaxf(as_float(pair.x), as_float(pair.y));
#elif WAVE == 64
  bits = as_uint(__builtin_fmaxf(x, as_float(__builtin_amdgcn_ds_swizzle(bits, 0x401f))));
  return __builtin_fmaxf(as_float(__builtin_amdgcn_readlane(bits, 0)),
                         as_float(__builtin_amdgcn_readlane(bits, 32)));
#else
  return __builtin_fmaxf(x, as_float(__builtin_amdgcn_permlanex16(bits, bits, 0, 0, false, false)));
#endif
}

// The first of the rows that this wave takes from its workgroup's two.
static uint first_row(void) { return GROUP * 2 + __builtin_amdgcn_readfirstlane(ITEM / WAVE); }

// `length` is a multiple of 64.
KERNEL(ITEMS) scan(global int *restrict out, global const int *restrict in, uint length) {
#pragma nounroll
  for (uint row = first_row(); row < GROUP * 2 + 2; row += ITEMS / WAVE) {
    int carry = 0;
    for (uint i = 0; i < length; i += WAVE) {
      uint at = row * length + i + ITEM % WAVE;
      int sum = wave_scan(in[at]) + carry;
      out[at] = sum;
      carry = __builtin_amdgcn_readlane(sum, WAVE - 1);
    }
  }
}

// A tile is 64 numbers, and a row has `tiles` of them.
KERNEL(ITEMS) reduce(global float *restrict out, global const float *restrict in, uint tiles) {
#pragma nounroll
  for (uint row = first_row(); row < GROUP * 2 + 2; row += ITEMS / WAVE) {
    for (uint tile = row * tiles; tile < (row + 1) * tiles; ++tile) {
      global const float *from = in + tile * 64 + ITEM % WAVE;
      float greatest = wave_max(WAVE == 64 ? from[0] : __builtin_fmaxf(from[0], from[32]));
      if (ITEM % WAVE == 0)
        out[tile] = greatest;
    }
  }
}
