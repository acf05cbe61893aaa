// Why a function's values are in their registers, and what that costs: plain data.

#ifndef WAVESEL_EXPLANATION_H
#define WAVESEL_EXPLANATION_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wavesel {

/// All that is known of one function. The strings that name a kind, a reason or a fix are listed in
/// docs/explain.md; later versions may add some. The sentences are for people, and may change.
struct Explanation {
  /// An index into `Lines`.
  using Id = std::optional<unsigned>;

  /// A position in the source or, without debug info, in the input file.
  struct Place {
    std::string File;      ///< As the debug info or the command line spells it.
    std::string Directory; ///< What a relative `File` starts from; may be empty.
    std::string Function;  ///< The source function that holds it; may be empty.
    unsigned Line = 0;     ///< From 1.
    unsigned Column = 0;   ///< From 1; zero if unknown.
  };

  enum class Bank : uint8_t {
    None, ///< No result, or one that is unused, constant or folded into its users.
    Sgpr,
    Vgpr,
    LaneMask, ///< A boolean with a bit for each lane.
    Agpr,
  };

  /// An argument or an instruction, as it was before code generation rewrote anything.
  struct Line {
    std::string Text;     ///< Such as "%sum = add i32 %a, %b", or "i32 inreg %a".
    std::string Name;     ///< Such as "%sum"; empty if it has no result.
    std::string Variable; ///< The source variable that holds it; may be empty.
    std::string Block;    ///< The label of its block; empty for an argument.
    /// Where it is, then each call that it was inlined at; empty if unknown.
    std::vector<Place> Places;

    Bank In = Bank::None;     ///< For a value in several registers, the costliest.
    bool IsDivergent = false; ///< May differ between lanes.
    /// Why the scalar unit does not compute it, such as "operand" or "divergent-source"; or empty.
    std::string Reason;
    /// The next step of the shortest chain of causes: an operand or a branch. Chains always end.
    Id Cause;
    std::string Note;   ///< The reason as a sentence.
    std::string Advice; ///< What would make it scalar, as a sentence; empty if nothing would.
  };

  /// Something that costs time or registers.
  struct Finding {
    std::string Kind;           ///< Such as "waterfall" or "readfirstlane".
    unsigned At = 0;            ///< The line that pays.
    std::vector<unsigned> Also; ///< Lines that share its loop, or that follow it into VGPRs.
    unsigned LoopDepth = 0;     ///< How many of the function's own loops are around it.
    std::string Message;        ///< What happens, as a sentence.
    std::string Root;           ///< The first reason on its chain that is not "operand".
    Id Cause;                   ///< Where its chain starts, unless the message says it all.
    std::string Fix;            ///< What would remove it, such as "inreg"; empty if nothing would.
    std::string Advice;         ///< The fix as a sentence.
  };

  /// An instruction or a label of the final code.
  struct AssemblyLine {
    std::string Text;
    Id From;                ///< The line that it was made for.
    unsigned LiveSgprs = 0; ///< Live just before it.
    unsigned LiveVgprs = 0; ///< The same, with AGPRs.
  };

  std::string Function;          ///< Its symbol.
  std::vector<Line> Lines;       ///< The arguments, then the instructions in the input's order.
  std::vector<Finding> Findings; ///< Worst first.
  std::vector<AssemblyLine> Assembly; ///< Empty unless asked for.

  /// LLVM's own figures, callees included. One is missing where only linking decides it, and
  /// occupancy also for a function that is not a kernel or a shader.
  std::optional<unsigned> Sgprs, Vgprs, Agprs;
  std::optional<unsigned> ScratchBytes; ///< For each lane.
  std::optional<unsigned> Occupancy;    ///< Waves for each SIMD.
};

} // namespace wavesel

#endif
