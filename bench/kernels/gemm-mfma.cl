// A tiled matrix product on CDNA's matrix cores.

#include "wave.h"

typedef float4 Sum;

#ifdef __gfx950__
#define DEPTH 32
typedef half8 Factor;
#define multiply(a, b, c) __builtin_amdgcn_mfma_f32_16x16x32_f16(a, b, c, 0, 0, 0)
#else
#define DEPTH 16
typedef half4 Factor;
#define multiply(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#endif

static uint first_step(uint lane) { return lane / 16 * (DEPTH / 4); }
static uint row_of(uint lane, uint element) { return lane / 16 * 4 + element; }

#include "gemm.h"
