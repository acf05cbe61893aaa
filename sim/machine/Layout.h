// Does a linker's work for one relocatable object, so that a caller need not start a linker.

#ifndef WAVESEL_SIM_MACHINE_LAYOUT_H
#define WAVESEL_SIM_MACHINE_LAYOUT_H

#include "sim/machine/CodeObject.h"

#include "llvm/Object/ELF.h"

namespace wavesel::sim {

constexpr uint64_t LoadAddress = 0x7e00'8000'0000;
constexpr uint64_t MaxImageSize = uint64_t{1} << 28;

class Layout {
public:
  using ElfFile = llvm::object::ELF64LEFile;

  Layout(const ElfFile &File, CodeObject &Object) : File(File), Object(Object) {}

  /// Gathers the sections into the object's segments.
  llvm::Error placeSections();
  uint64_t addressOf(const ElfFile::Elf_Sym &Symbol) const;
  llvm::Error relocate(const ElfFile::Elf_Shdr &Section);

private:
  uint64_t addToOffsetTable(uint64_t Address);

  const ElfFile &File;
  CodeObject &Object;
  /// By section index; zero for a section that is not loaded.
  std::vector<uint64_t> Addresses;
};

} // namespace wavesel::sim

#endif
