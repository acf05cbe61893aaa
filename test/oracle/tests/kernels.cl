// Small kernels of the usual kinds, for wavesel-diff. They need no device library.

#define X __builtin_amdgcn_workitem_id_x()
#define ITEM (__builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() + X)
#define ROW __builtin_amdgcn_workitem_id_y()

static void barrier(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

kernel void blur(global float4 *out, global const float4 *in, int width, int radius, float sigma) {
  int x = ITEM;
  if (x >= width)
    return;
  float4 sum = 0;
  float total = 0;
  for (int d = -radius; d <= radius; ++d) {
    float weight = __builtin_elementwise_exp(-d * d / (2 * sigma * sigma));
    int from = x + d < 0 ? 0 : x + d >= width ? width - 1 : x + d;
    sum += weight * in[ROW * width + from];
    total += weight;
  }
  out[ROW * width + x] = sum / total;
}

kernel void blend(global float *out, global const float *a, global const float *b, int mode) {
  float x = a[ITEM], y = b[ITEM];
  switch (mode) {
  case 0:
    out[ITEM] = __builtin_fminf(__builtin_fmaxf(x + y, 0), 1);
    break;
  case 7:
    out[ITEM] = __builtin_sqrtf(x * x + y * y);
    break;
  case 20:
    out[ITEM] = x > 0.5f ? 1 - 2 * (1 - x) * (1 - y) : 2 * x * y;
    break;
  default:
    out[ITEM] = (float)((double)x / y);
  }
}

kernel void reduce(global uint *out, global const uint *in, local uint *tile) {
  tile[X] = in[ITEM];
  for (uint step = 32; step; step /= 2) {
    barrier();
    if (X < step)
      tile[X] += tile[X + step];
  }
  if (X == 0)
    __atomic_fetch_add(out, tile[0], __ATOMIC_RELAXED);
}

__attribute__((noinline)) static ulong mix(ulong state, uint word) {
  state = (state ^ word) * 0x9e3779b97f4a7c15;
  return state << 23 | state >> 41;
}

kernel void hash(global ulong *out, global const uchar *text, global const uint *lengths) {
  uint seen[8] = {0};
  ulong state = 1;
  for (uint i = 0; i < lengths[ITEM] % 16; ++i) {
    uchar letter = text[ITEM * 16 + i];
    state = mix(state, letter + seen[letter % 8]++);
  }
  out[ITEM] = state % (lengths[0] | 1);
}
