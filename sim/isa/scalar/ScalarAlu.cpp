// The scalar unit's integer instructions. A row's function gives the operands' types, and takes
// SCC by reference if it reads or writes it.

#include "sim/isa/BitFields.h"
#include "sim/isa/InstructionSet.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace wavesel::sim {
namespace {

enum class Form : uint8_t {
  Plain,
  /// SCC tells whether the result is not zero.
  SetsScc,
  /// The destination is also the first source.
  Updates,
  /// The second source is EXEC, and so is the result; the destination gets the old or new EXEC.
  SavesExec,
  WritesExec,
};

struct ScalarRow {
  U64 (*Compute)(U64 A, U64 B, bool &Scc);
  /// None for a comparison, whose result goes to SCC.
  unsigned ResultBits;
  SmallVector<Type, 2> Sources;
  Form Shape;
};

Action bindExecUpdate(const ScalarRow &Row, Syntax &S) {
  return [Compute = Row.Compute, Bits = Row.ResultBits, Saves = Row.Shape == Form::SavesExec,
          To = S.scalarRegister(0), A = ScalarSource(S, 1, Row.Sources[0])](Wave &W) {
    bool Unused = false;
    U64 Old = W.scalar(reg::Exec, Bits), New = Compute(A.read(W), Old, Unused);
    W.setScalar(To, Bits, Saves ? Old : New);
    W.setScalar(reg::Exec, Bits, New);
    W.Scalars[reg::Scc] = New != 0;
  };
}

Action bindRow(const ScalarRow &Row, Syntax &S) {
  if (Row.Shape == Form::SavesExec || Row.Shape == Form::WritesExec)
    return bindExecUpdate(Row, S);
  size_t First = Row.ResultBits && Row.Shape != Form::Updates;
  std::array<ScalarSource, 2> Sources;
  for (size_t I = 0; I < Row.Sources.size(); ++I)
    Sources[I] = ScalarSource(S, First + I, Row.Sources[I]);
  return [Compute = Row.Compute, Bits = Row.ResultBits, SetsScc = Row.Shape == Form::SetsScc,
          To = Row.ResultBits ? S.scalarRegister(0) : reg::Null, Sources](Wave &W) {
    bool Scc = W.Scalars[reg::Scc];
    U64 Result = Compute(Sources[0].read(W), Sources[1].read(W), Scc);
    W.setScalar(To, Bits, Result);
    W.Scalars[reg::Scc] = SetsScc || !Bits ? Result != 0 : Scc;
  };
}

template <typename T, size_t Slot> T pass(U64 A, U64 B, bool &Scc) {
  if constexpr (std::is_reference_v<T>)
    return Scc;
  else
    return static_cast<T>(Slot ? B : A);
}

template <typename Fn, typename Result, typename... Params>
ScalarRow makeRow(Result (Fn::*)(Params...) const, Form Shape) {
  constexpr unsigned Bits = std::is_same_v<Result, bool> ? 0 : sizeof(Result) * 8;
  auto Compute = [](U64 A, U64 B, bool &Scc) -> U64 {
    return [&]<size_t... Slots>(std::index_sequence<Slots...>) {
      return static_cast<std::conditional_t<Bits == 64, U64, U32>>(
          Fn{}(pass<Params, Slots>(A, B, Scc)...));
    }(std::index_sequence_for<Params...>());
  };
  ScalarRow Row{Compute, Bits, {}, Shape};
  Row.Sources = {
      Type{sizeof(Params) * 8, std::is_signed_v<Params> ? Type::Signed : Type::Unsigned}...};
  if ((std::is_reference_v<Params> || ...))
    Row.Sources.pop_back();
  return Row;
}

void addRow(InstructionSet &Set, const Twine &Names, const ScalarRow &Row) {
  Set.add(Names, [Row](Syntax &S, const Gpu &) { return bindRow(Row, S); });
}

class Rows {
public:
  explicit Rows(InstructionSet &Set) : Set(Set) {}

  template <typename Fn> void operator()(const Twine &Names, Fn, Form Shape = Form::Plain) const {
    addRow(Set, Names, makeRow<Fn>(&Fn::operator(), Shape));
  }

private:
  InstructionSet &Set;
};

using enum Form;

U32 withCarry(U64 Exact, bool &Scc) {
  Scc = Exact >> 32;
  return Exact;
}

U32 withOverflow(I64 Exact, bool &Scc) {
  Scc = !isInt<32>(Exact);
  return Exact;
}

template <typename T> T choose(bool First, T A, T B, bool &Scc) {
  Scc = First;
  return First ? A : B;
}

U32 magnitude(U32 Value) { return Value >> 31 ? -Value : Value; }

void addArithmetic(Rows Add) {
  Add("s_add{,_co}_u32", [](U32 A, U32 B, bool &Scc) { return withCarry(U64{A} + B, Scc); });
  Add("s_sub{,_co}_u32", [](U32 A, U32 B, bool &Scc) { return withCarry(U64{A} - B, Scc); });
  Add("s_add{c,_co_ci}_u32",
      [](U32 A, U32 B, bool &Scc) { return withCarry(U64{A} + B + Scc, Scc); });
  Add("s_sub{b,_co_ci}_u32",
      [](U32 A, U32 B, bool &Scc) { return withCarry(U64{A} - B - Scc, Scc); });
  Add("s_add{,_co}_i32", [](I32 A, I32 B, bool &Scc) { return withOverflow(I64{A} + B, Scc); });
  Add("s_sub{,_co}_i32", [](I32 A, I32 B, bool &Scc) { return withOverflow(I64{A} - B, Scc); });
  Add("s_add_nc_u64", [](U64 A, U64 B) { return A + B; });
  Add("s_sub_nc_u64", [](U64 A, U64 B) { return A - B; });
  Add("s_lshl1_add_u32", [](U32 A, U32 B, bool &Scc) { return withCarry(U64{A} * 2 + B, Scc); });
  Add("s_lshl2_add_u32", [](U32 A, U32 B, bool &Scc) { return withCarry(U64{A} * 4 + B, Scc); });
  Add("s_lshl3_add_u32", [](U32 A, U32 B, bool &Scc) { return withCarry(U64{A} * 8 + B, Scc); });
  Add("s_lshl4_add_u32", [](U32 A, U32 B, bool &Scc) { return withCarry(U64{A} * 16 + B, Scc); });
  Add("s_mul_i32", [](U32 A, U32 B) { return A * B; });
  Add("s_mul_u64", [](U64 A, U64 B) { return A * B; });
  Add("s_mul_hi_u32", [](U32 A, U32 B) { return Hi_32(U64{A} * B); });
  Add("s_mul_hi_i32", [](I32 A, I32 B) { return Hi_32(I64{A} * B); });
  Add("s_min_i32", [](I32 A, I32 B, bool &Scc) { return choose(A < B, A, B, Scc); });
  Add("s_min_u32", [](U32 A, U32 B, bool &Scc) { return choose(A < B, A, B, Scc); });
  Add("s_max_i32", [](I32 A, I32 B, bool &Scc) { return choose(A >= B, A, B, Scc); });
  Add("s_max_u32", [](U32 A, U32 B, bool &Scc) { return choose(A >= B, A, B, Scc); });
  Add("s_abs_i32", [](U32 A) { return magnitude(A); }, SetsScc);
  Add("s_absdiff_i32", [](U32 A, U32 B) { return magnitude(A - B); }, SetsScc);

  Add("s_movk_i32 s_sext_i32_i16", [](I16 A) -> I32 { return A; });
  Add("s_sext_i32_i8", [](U32 A) { return SignExtend32<8>(A); });
  Add("s_cmovk_i32", [](I32 D, I16 K, bool &Scc) -> I32 { return Scc ? K : D; }, Updates);
  Add(
      "s_addk{,_co}_i32", [](I32 D, I16 K, bool &Scc) { return withOverflow(I64{D} + K, Scc); },
      Updates);
  Add("s_mulk_i32", [](U32 D, I16 K) -> U32 { return D * K; }, Updates);
  Add("s_pack_ll_b32_b16", [](U32 A, U32 B) { return packHalves(A, B); });
  Add("s_pack_lh_b32_b16", [](U32 A, U32 B) { return packHalves(A, B >> 16); });
  Add("s_pack_hl_b32_b16", [](U32 A, U32 B) { return packHalves(A >> 16, B); });
  Add("s_pack_hh_b32_b16", [](U32 A, U32 B) { return packHalves(A >> 16, B >> 16); });
}

/// Builds a result from groups of \p To bits, each all ones if its group of \p From bits has any.
template <typename T> T spread(U64 Value, unsigned From, unsigned To) {
  U64 Result = 0;
  for (unsigned I = 0; I < 64 / std::max(From, To); ++I)
    if (extractField(Value, I * From, From))
      Result |= maskTrailingOnes<U64>(To) << I * To;
  return static_cast<T>(Result);
}

template <typename T> void addBitwise(Rows Add) {
  using Signed = std::make_signed_t<T>;
  constexpr unsigned Bits = sizeof(T) * 8;
  const std::string N = std::to_string(Bits);
  auto Logic = [&](const Twine &Name, auto Fn) {
    Add(Name + "_b" + N, Fn, SetsScc);
    Add(Name + "_saveexec_b" + N, Fn, SavesExec);
    Add(Name + "_wrexec_b" + N, Fn, WritesExec);
  };
  Logic("s_and", [](T A, T B) { return A & B; });
  Logic("s_or", [](T A, T B) { return A | B; });
  Logic("s_xor", [](T A, T B) { return A ^ B; });
  Logic("s_nand", [](T A, T B) { return ~(A & B); });
  Logic("s_nor", [](T A, T B) { return ~(A | B); });
  Logic("s_xnor", [](T A, T B) { return ~(A ^ B); });
  Logic("s_and{n2,_not1}", [](T A, T B) { return A & ~B; });
  Logic("s_or{n2,_not1}", [](T A, T B) { return A | ~B; });
  Logic("s_and{n1,_not0}", [](T A, T B) { return ~A & B; });
  Logic("s_or{n1,_not0}", [](T A, T B) { return ~A | B; });
  Add("s_not_b" + N, [](T A) { return ~A; }, SetsScc);

  Add("s_mov_b" + N, [](T A) { return A; });
  Add("s_cmov_b" + N, [](T D, T A, bool &Scc) { return Scc ? A : D; }, Updates);
  Add("s_cselect_b" + N, [](T A, T B, bool &Scc) { return Scc ? A : B; });

  Add("s_lshl_b" + N, [](T A, U32 B) { return A << B % Bits; }, SetsScc);
  Add("s_lshr_b" + N, [](T A, U32 B) { return A >> B % Bits; }, SetsScc);
  Add("s_ashr_i" + N, [](Signed A, U32 B) { return A >> B % Bits; }, SetsScc);
  Add("s_bfm_b" + N, [](U32 A, U32 B) { return ((T{1} << A % Bits) - 1) << B % Bits; });
  Add("s_bfe_u" + N, [](T A, U32 B) { return extractField(A, B, B >> 16 & 127); }, SetsScc);
  Add("s_bfe_i" + N, [](Signed A, U32 B) { return extractField(A, B, B >> 16 & 127); }, SetsScc);
  Add("s_bitset0_b" + N, [](T D, U32 A) { return D & ~(T{1} << A % Bits); }, Updates);
  Add("s_bitset1_b" + N, [](T D, U32 A) { return D | T{1} << A % Bits; }, Updates);
  Add("s_bitcmp0_b" + N, [](T A, U32 B) { return (A >> B % Bits & 1) == 0; });
  Add("s_bitcmp1_b" + N, [](T A, U32 B) { return (A >> B % Bits & 1) == 1; });
  Add("s_brev_b" + N, [](T A) { return reverseBits(A); });
  Add("s_wqm_b" + N, [](T A) { return spread<T>(A, 4, 4); }, SetsScc);
  Add("s_quadmask_b" + N, [](T A) { return spread<T>(A, 4, 1); }, SetsScc);

  Add("s_bcnt0_i32_b" + N, [](T A) { return std::popcount<T>(~A); }, SetsScc);
  Add("s_bcnt1_i32_b" + N, [](T A) { return std::popcount(A); }, SetsScc);
  Add("s_ff0_i32_b" + N, [](T A) { return trailingZeros<T>(~A); });
  Add("s_{ff1,ctz}_i32_b" + N, [](T A) { return trailingZeros(A); });
  Add("s_{flbit_i32_b,clz_i32_u}" + N, [](T A) { return leadingZeros(A); });
  Add(Bits == 32 ? "s_{flbit,cls}_i32" : "s_{flbit,cls}_i32_i64",
      [](Signed A) { return leadingSignBits(A); });
}

/// The second operand's type is narrower for the forms with a 16-bit immediate.
template <typename T, typename Second = T>
void addOrderings(Rows Add, const std::string &Prefix, const std::string &Suffix) {
  Add(Prefix + "eq" + Suffix, [](T A, Second B) { return A == B; });
  Add(Prefix + "lg" + Suffix, [](T A, Second B) { return A != B; });
  Add(Prefix + "gt" + Suffix, [](T A, Second B) { return A > B; });
  Add(Prefix + "ge" + Suffix, [](T A, Second B) { return A >= B; });
  Add(Prefix + "lt" + Suffix, [](T A, Second B) { return A < B; });
  Add(Prefix + "le" + Suffix, [](T A, Second B) { return A <= B; });
}

} // namespace

void addScalarAlu(InstructionSet &Set) {
  Rows Add(Set);
  addArithmetic(Add);
  addBitwise<U32>(Add);
  addBitwise<U64>(Add);
  Add("s_bitreplicate_b64_b32", [](U32 A) { return spread<U64>(A, 1, 2); });
  addOrderings<I32>(Add, "s_cmp_", "_i32");
  addOrderings<U32>(Add, "s_cmp_", "_u32");
  addOrderings<U64>(Add, "s_cmp_", "_u64");
  addOrderings<I32, I16>(Add, "s_cmpk_", "_i32");
  addOrderings<U32, U16>(Add, "s_cmpk_", "_u32");
}

} // namespace wavesel::sim
