// Reads the machine code of gfx6 and gfx7, for which LLVM has an encoder but no disassembler.

#ifndef WAVESEL_SIM_ISA_DECODE_FIRSTENCODING_H
#define WAVESEL_SIM_ISA_DECODE_FIRSTENCODING_H

#include "sim/isa/decode/Disassembler.h"

#include "llvm/MC/MCCodeEmitter.h"

#include <map>

namespace wavesel::sim {

class FirstEncoding {
public:
  FirstEncoding(const llvm::Target &T, Disassembler &Llvm);
  ~FirstEncoding();

  /// Nothing, if these bytes start no instruction of the GPU.
  std::optional<Printed> read(llvm::ArrayRef<uint8_t> Bytes);

private:
  class Pattern;

  Disassembler &Llvm;
  std::unique_ptr<llvm::MCCodeEmitter> Encoder;
  /// By the bits that name the format and the operation.
  std::map<uint32_t, std::vector<Pattern>> Patterns;
};

} // namespace wavesel::sim

#endif
