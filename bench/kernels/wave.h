// What the kernels share in place of a device library.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#ifdef __GFX9__
#define WAVE 64
#else
#define WAVE 32
#endif

#define KERNEL(items) kernel __attribute__((reqd_work_group_size(items, 1, 1))) void
#define ITEM __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()

// DPP controls.
#define QUAD_XOR_1 0xb1
#define QUAD_XOR_2 0x4e
#define ROW_SHR(n) (0x110 + (n))
#define ROW_MIRROR 0x140
#define ROW_HALF_MIRROR 0x141
#define ROW_BCAST_15 0x142
#define ROW_BCAST_31 0x143

// Zero in a lane that has no source, or whose row is not among `rows`.
#define DPP(x, control, rows) __builtin_amdgcn_update_dpp(0, x, control, rows, 0xf, true)
#define DPP_FLOAT(x, control) as_float(DPP(as_int(x), control, 0xf))

static inline void barrier_lds(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local");
}
