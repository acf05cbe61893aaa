// A tiled matrix product with RDNA's wave matrix instructions, in wave32.

#include "wave.h"

#define DEPTH 16
typedef float8 Sum;

#ifdef __GFX11__
typedef half16 Factor;
#define multiply __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
static uint first_step(uint lane) { return 0; }
static uint row_of(uint lane, uint element) { return element * 2 + lane / 16; }
#else
typedef half8 Factor;
#define multiply __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
static uint first_step(uint lane) { return lane / 16 * 8; }
static uint row_of(uint lane, uint element) { return lane / 16 * 8 + element; }
#endif

#include "gemm.h"
