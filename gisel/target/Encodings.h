// Facts about the target's opcodes that LLVM's public descriptions leave out. The generator reads
// them from the opcodes' names, by the rows in generator/EncodingTables.cpp.

#ifndef WAVESEL_GISEL_TARGET_ENCODINGS_H
#define WAVESEL_GISEL_TARGET_ENCODINGS_H

#include <cstdint>

namespace wavesel {

class Gpu;

enum class OpcodeFact : uint8_t {
  IsShort,           ///< Has the 32-bit encoding, which takes a literal on every GPU.
  IsPacked,          ///< Its modifiers pick and negate each half of a source.
  HasOneScalarPort,  ///< Reads one scalar at most, however wide the constant bus is.
  HasTwoScalarPorts, ///< Its scalar-only operands go on the constant bus, which has room for two.
  StoresTwoValues,
  IsImageAccess,
  IsWaveReduction,
  WritesLaneMasks,  ///< Any result in SGPRs is a comparison's or a carry, with a bit for each lane.
  VariesByLane,     ///< Its result differs between lanes even when its sources do not.
  TakesDerivatives, ///< In a pixel shader it reads its addresses in all lanes of a quad.
  // The format in which a clamp or an output modifier would work on its result.
  GivesHalf,
  GivesHalves,
  GivesFloat,
  GivesDouble,
  TakesBfloats, ///< Each of its sources is one bfloat, or two.
  // The units that run it. A parameter load reads a pixel's inputs from LDS.
  IsVectorAlu,
  IsTranscendental,
  IsDual,
  IsMatrixProduct,
  IsVectorMemory,
  IsScalarLoad,
  IsLdsAccess,
  IsParameterLoad,
  IsExport,
  TakesFloatFields, ///< A source is a float, and SDWA picks it from a word.
};

bool opcodeHas(unsigned Opcode, OpcodeFact Fact);

/// The 32-bit encoding of a VOP3 opcode, or zero if this GPU has none.
unsigned shortFormOf(const Gpu &G, unsigned Opcode);

/// This GPU's form of an access to LDS. Before gfx9 that is one which reads a limit from M0.
unsigned ldsFormOf(const Gpu &G, unsigned Opcode);

} // namespace wavesel

#endif
