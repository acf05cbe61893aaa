// Attention with a running softmax, in the style that Triton emits: buffer loads, base-2
// exponentials and a butterfly sum. Eight lanes share a query, each with 8 of its 64 dimensions.

#include "wave.h"

#define ITEMS 64
#define ROW_BYTES 128
#define BLOCK 2

#ifdef __GFX9__
#define RAW_BUFFER 0x00027000
#else
#define RAW_BUFFER 0x31027000
#endif

static half8 load_row(__amdgpu_buffer_rsrc_t from, uint offset, uint row) {
  return as_half8(__builtin_amdgcn_raw_buffer_load_b128(from, offset, row * ROW_BYTES, 0));
}

static float score(half8 query, half8 key) {
  float sum = __builtin_amdgcn_fdot2(query.s01, key.s01, 0.0f, false);
  sum = __builtin_amdgcn_fdot2(query.s23, key.s23, sum, false);
  sum = __builtin_amdgcn_fdot2(query.s45, key.s45, sum, false);
  sum = __builtin_amdgcn_fdot2(query.s67, key.s67, sum, false);
  sum += DPP_FLOAT(sum, QUAD_XOR_1);
  sum += DPP_FLOAT(sum, QUAD_XOR_2);
  return sum + DPP_FLOAT(sum, ROW_HALF_MIRROR);
}

// `length` is a multiple of BLOCK. Query n sees the keys up to `past` + n.
KERNEL(ITEMS)
attention(global float8 *restrict out, global const half8 *restrict queries, global half *keys,
          global half *values, uint length, uint past, float scale) {
  __amdgpu_buffer_rsrc_t k =
      __builtin_amdgcn_make_buffer_rsrc(keys, 0, length * ROW_BYTES, RAW_BUFFER);
  __amdgpu_buffer_rsrc_t v =
      __builtin_amdgcn_make_buffer_rsrc(values, 0, length * ROW_BYTES, RAW_BUFFER);
  uint id = GROUP * ITEMS + ITEM, offset = ITEM % 8 * 16;
  half8 query = queries[id];
  float greatest = -INFINITY, total = 0.0f;
  float8 sum = 0.0f;

  for (uint first = 0; first < length; first += BLOCK) {
    float scores[BLOCK], next = greatest;
#pragma unroll
    for (uint i = 0; i < BLOCK; ++i) {
      float unmasked = score(query, load_row(k, offset + i * ROW_BYTES, first)) * scale;
      scores[i] = first + i <= past + id / 8 ? unmasked : -INFINITY;
      next = __builtin_fmaxf(next, scores[i]);
    }
    float decay = __builtin_amdgcn_exp2f(greatest - next);
    greatest = next;
    total *= decay;
    sum *= decay;
#pragma unroll
    for (uint i = 0; i < BLOCK; ++i) {
      float weight = __builtin_amdgcn_exp2f(scores[i] - next);
      total += weight;
      sum += weight * __builtin_convertvector(load_row(v, offset + i * ROW_BYTES, first), float8);
    }
  }
  out[id] = sum * __builtin_amdgcn_rcpf(total);
}
