// Counts a function's instructions, and takes the rest from the comments that follow it.

#include "bench/run/Assembly.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace wavesel::bench {

static constexpr StringLiteral Begin = "; -- Begin function ", End = "; -- End function";

/// Waits and scheduling hints are not work, and leaving them out is no gain.
static constexpr StringLiteral NotWork[] = {"s_nop",          "s_delay_alu", "s_clause",
                                            "s_wait",         "s_code_end",  "s_set_inst_prefetch",
                                            "s_inst_prefetch"};

static constexpr std::pair<StringLiteral, const char *> FigureOfComment[] = {
    {"; TotalNumSgprs: ", "sgprs"},
    {"; NumVgprs: ", "vgprs"},
    {"; NumAgprs: ", "vgprs"},
    {"; ScratchSize: ", "scratch_bytes"},
    {"; Occupancy: ", "occupancy"}};

bool isWork(StringRef Instruction) {
  return none_of(NotWork, [&](StringRef Prefix) { return Instruction.starts_with(Prefix); });
}

StringRef opcodeOf(StringRef Instruction) {
  StringRef Opcode = getToken(Instruction).first;
  if (Opcode.starts_with("v_dual_"))
    return "v_dual";
  Opcode.consume_back("_e32");
  Opcode.consume_back("_e64");
  return Opcode;
}

static bool isInstruction(StringRef Line) {
  return Line.consume_front("\t") && !Line.empty() && isLower(Line.front()) && isWork(Line);
}

static Figures countInstructions(StringRef Body) {
  uint64_t All = 0, Vector = 0;
  for (StringRef Line : split(Body, '\n')) {
    All += isInstruction(Line);
    Vector += Line.starts_with("\tv_");
  }
  return {{"instructions", All}, {"valu", Vector}};
}

/// A figure that depends on a callee defined later is printed as an expression, and stays absent.
static void readComments(StringRef Comments, Figures &Code) {
  for (StringRef Line : split(Comments, '\n'))
    for (auto [Prefix, Name] : FigureOfComment)
      if (uint64_t Value = 0; Line.consume_front(Prefix) && to_integer(Line, Value, 10))
        Code[Name] += Value;
}

std::vector<FunctionFigures> readFunctions(StringRef Assembly) {
  std::vector<FunctionFigures> Functions;
  for (StringRef Text : drop_begin(split(Assembly, Begin))) {
    auto [Body, Comments] = Text.split(End);
    FunctionFigures &F = Functions.emplace_back();
    F.Name = Body.split('\n').first;
    F.IsKernel = Comments.contains("\n; Kernel info:");
    F.Code = countInstructions(Body);
    readComments(Comments, F.Code);
  }
  return Functions;
}

std::vector<StringRef> linesOf(StringRef Assembly, StringRef Function) {
  StringRef Body = Assembly.split((Begin + Function + "\n").str()).second.split(End).first;
  std::vector<StringRef> Lines;
  for (StringRef Line : split(Body, '\n'))
    if (isInstruction(Line) || Line.starts_with(".LBB"))
      Lines.push_back(Line.split(';').first.trim());
  return Lines;
}

} // namespace wavesel::bench
