// Blends each sample with the mean of its neighbours, and limits the result to [0, 1].
// It needs no device library: compile it with -nogpulib.

#define GROUP_SIZE 64

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
smooth(global float *restrict out, global const float *restrict in, uint count, float amount) {
  uint i = __builtin_amdgcn_workgroup_id_x() * GROUP_SIZE + __builtin_amdgcn_workitem_id_x();
  if (i >= count)
    return;
  float left = in[i == 0 ? i : i - 1];
  float right = in[i + 1 == count ? i : i + 1];
  float blend = in[i] + amount * (0.5f * (left + right) - in[i]);
  out[i] = __builtin_fminf(__builtin_fmaxf(blend, 0.0f), 1.0f);
}
