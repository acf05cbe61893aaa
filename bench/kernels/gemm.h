// C = A * transpose(B), with halves in and floats out. Four waves make a 64 x 64 tile of C, each
// 2 x 2 fragments of 16 x 16, from slices of A and B that they stage in LDS.
//
// The including file gives the types Factor and Sum, the instruction's DEPTH, and multiply,
// first_step and row_of.

#define TILE 64
#define SLICE 32
#define PITCH (SLICE + 16)
#define ITEMS (4 * WAVE)

KERNEL(ITEMS)
gemm(global float *restrict c, global const half *restrict a, global const half *restrict b,
     uint columns, uint depth) {
  local half slice_a[TILE * PITCH] __attribute__((aligned(32)));
  local half slice_b[TILE * PITCH] __attribute__((aligned(32)));
  uint lane = ITEM % WAVE, wave = ITEM / WAVE;
  uint top = GROUP * TILE, left = __builtin_amdgcn_workgroup_id_y() * TILE;
  uint wave_top = wave / 2 * 32, wave_left = wave % 2 * 32;
  Sum sums[2][2] = {};

  for (uint k = 0; k < depth; k += SLICE) {
#pragma unroll
    for (uint pass = 0; pass < TILE * SLICE / 8; pass += ITEMS) {
      uint line = (pass + ITEM) / 4, step = ITEM % 4 * 8;
      *(local half8 *)&slice_a[line * PITCH + step] =
          *(global const half8 *)&a[(top + line) * depth + k + step];
      *(local half8 *)&slice_b[line * PITCH + step] =
          *(global const half8 *)&b[(left + line) * depth + k + step];
    }
    barrier_lds();
#pragma unroll
    for (uint step = 0; step < SLICE; step += DEPTH) {
      uint at = lane % 16 * PITCH + step + first_step(lane);
#pragma unroll
      for (uint i = 0; i < 2; ++i)
#pragma unroll
        for (uint j = 0; j < 2; ++j)
          sums[i][j] =
              multiply(*(local Factor *)&slice_a[(wave_top + i * 16) * PITCH + at],
                       *(local Factor *)&slice_b[(wave_left + j * 16) * PITCH + at], sums[i][j]);
    }
    barrier_lds();
  }

#pragma unroll
  for (uint i = 0; i < 2; ++i)
#pragma unroll
    for (uint j = 0; j < 2; ++j)
#pragma unroll
      for (uint e = 0; e < 256 / WAVE; ++e)
        c[(top + wave_top + i * 16 + row_of(lane, e)) * columns + left + wave_left + j * 16 +
          lane % 16] = sums[i][j][e];
}
