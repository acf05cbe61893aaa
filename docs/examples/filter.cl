// Filters each row of a matrix, one workgroup to a row. A buffer descriptor that covers just the
// row makes samples past its end read as zero. docs/explain.md makes this kernel faster.

#define GROUP_SIZE 64

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
filter(global float *out, global float *in, global const float *taps, uint width, uint count) {
  uint id = __builtin_amdgcn_workgroup_id_x() * GROUP_SIZE + __builtin_amdgcn_workitem_id_x();
  uint row = id / GROUP_SIZE;
  global float *start = in + row * width;
  __amdgpu_buffer_rsrc_t line = __builtin_amdgcn_make_buffer_rsrc(start, 0, width * 4, 0x31027000);
  for (uint x = id % GROUP_SIZE; x < width; x += GROUP_SIZE) {
    float sum = 0;
    for (uint k = 0; k < count; ++k)
      sum += taps[k] * as_float(__builtin_amdgcn_raw_buffer_load_b32(line, (x + k) * 4, 0, 0));
    out[row * width + x] = sum;
  }
}
