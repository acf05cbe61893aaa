// 256-bit multiplication, on limbs of 32 and of 64 bits. Each round replaces x by the sum of the
// two halves of the 512-bit product x * y.

#include "wave.h"

#define MULTIPLY(name, Limb, Wide, add_with_carry)                                                 \
  KERNEL(64)                                                                                       \
  name(global Limb *restrict out, global const Limb *restrict xs, global const Limb *restrict ys,  \
       uint rounds) {                                                                              \
    enum { LIMBS = 32 / sizeof(Limb), BITS = 8 * sizeof(Limb) };                                   \
    uint first = (GROUP * 64 + ITEM) * LIMBS;                                                      \
    Limb x[LIMBS], y[LIMBS];                                                                       \
    EACH(i) x[i] = xs[first + i];                                                                  \
    EACH(i) y[i] = ys[first + i];                                                                  \
    for (uint round = 0; round < rounds; ++round) {                                                \
      Limb product[2 * LIMBS] = {};                                                                \
      EACH(i) {                                                                                    \
        Wide sum = 0;                                                                              \
        EACH(j) {                                                                                  \
          sum = (Wide)x[i] * y[j] + product[i + j] + (sum >> BITS);                                \
          product[i + j] = sum;                                                                    \
        }                                                                                          \
        product[i + LIMBS] = sum >> BITS;                                                          \
      }                                                                                            \
      Limb carry = 0;                                                                              \
      EACH(i) x[i] = add_with_carry(product[i], product[i + LIMBS], carry, &carry);                \
    }                                                                                              \
    EACH(i) out[first + i] = x[i];                                                                 \
  }

#define EACH(limb) _Pragma("unroll") for (uint limb = 0; limb < LIMBS; ++limb)

MULTIPLY(limbs32, uint, ulong, __builtin_addc)
MULTIPLY(limbs64, ulong, unsigned __int128, __builtin_addcl)
