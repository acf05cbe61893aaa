// A 3 x 3 convolution of signed bytes, with the channels innermost. A work-item makes four channels
// of one pixel of an 8 x 8 tile, and scales them back to bytes.

#include "wave.h"

#define SIDE 8

static int dot_bytes(char4 a, char4 b, int sum) {
  return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static char narrow(int sum, uint shift) {
  int scaled = sum >> shift;
  return scaled < -128 ? -128 : scaled > 127 ? 127 : scaled;
}

// The image has a border of one pixel, and `quads` groups of four channels.
KERNEL(SIDE *SIDE)
convolve(global char4 *restrict out, global const char4 *restrict image,
         global const char4 *restrict weights, uint quads, uint shift) {
  uint x = ITEM % SIDE, y = ITEM / SIDE;
  int4 sums = 0;
#pragma nounroll
  for (uint tap = 0; tap < 9; ++tap) {
    global const char4 *pixel = image + ((y + tap / 3) * (SIDE + 2) + x + tap % 3) * quads;
    global const char4 *filter = weights + (GROUP * 9 + tap) * quads * 4;
    for (uint quad = 0; quad < quads; ++quad)
#pragma unroll
      for (uint i = 0; i < 4; ++i)
        sums[i] = dot_bytes(pixel[quad], filter[quad * 4 + i], sums[i]);
  }
  out[GROUP * SIDE * SIDE + ITEM] = (char4)(narrow(sums.x, shift), narrow(sums.y, shift),
                                            narrow(sums.z, shift), narrow(sums.w, shift));
}
