// Cases for the other graphics and lane intrinsics, each from a pattern of IR. In a pattern:
//   @@         is the intrinsic          [a|b]      is one of the alternatives
//   TY         is one of the row's types $(type)    is any operand
//   #(type)    is a uniform operand      ~(type)    is a divergent operand
//   #(i32:n)   is below n                out TYPE % outputs a value
//   MASK       is the type of a lane mask
// A line that begins with "call" outputs its result, if it has one.

#include "test/graphics/intrinsics/Catalogue.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace wavesel::graphics {
namespace {

enum Needs : uint8_t { Nothing, PixelShader, FullWave, Compute };

struct Pattern {
  StringLiteral Names;
  Needs Context;
  /// Lines end with semicolons.
  StringLiteral Text;
  StringLiteral Types = "i32";
};

constexpr StringLiteral LaneTypes = "i32|i32|float|i64|double|i16|half|<2 x i16>|<2 x half>|ptr "
                                    "addrspace(1)|ptr addrspace(3)|<2 x i32>|<3 x float>";

constexpr Pattern Patterns[] = {
    {"image.bvh.intersect.ray", Nothing,
     "call <4 x i32> @@([$(i32)|$(i64)], $(float), $(<3 x float>), $(TY), $(TY), $(<4 x i32>))",
     "<3 x float>|<3 x half>"},
    {"image.bvh.dual.intersect.ray", Nothing,
     "call {<10 x i32>, <3 x float>, <3 x float>} @@($(i64), $(float), $(i8), $(<3 x float>), $(<3 "
     "x float>), $(<2 x i32>), $(<4 x i32>))"},
    {"image.bvh8.intersect.ray", Nothing,
     "call {<10 x i32>, <3 x float>, <3 x float>} @@($(i64), $(float), $(i8), $(<3 x float>), $(<3 "
     "x float>), $(i32), $(<4 x i32>))"},
    {"ds.bvh.stack.rtn ds.bvh.stack.push4.pop1.rtn", Nothing,
     "call {i32, i32} @@($(i32), $(i32), $(<4 x i32>), i32 [0|8])"},
    {"ds.bvh.stack.push8.pop1.rtn", Nothing,
     "call {i32, i32} @@($(i32), $(i32), $(<8 x i32>), i32 [0|8])"},
    {"ds.bvh.stack.push8.pop2.rtn", Nothing,
     "call {i64, i32} @@($(i32), $(i32), $(<8 x i32>), i32 [0|8])"},
    {"make.buffer.rsrc", Nothing, "call ptr addrspace(8) @@($(TY), $(i16), $(i64), $(i32))",
     "ptr|ptr addrspace(1)"},
    {"s.buffer.prefetch.data", Nothing,
     "call void @@(#(ptr addrspace(8)), i32 [0|128], [#(i32:32)|i32 3])"},
    {"buffer.wbinvl1 buffer.wbinvl1.sc buffer.wbinvl1.vol", Nothing, "call void @@()"},
    {"global.load.lds load.to.lds", Nothing,
     "%p = getelementptr i32, ptr addrspace(1) %global.in, [~(i32:99)|#(i32:99)];"
     "%a = shl #(i32:9), 2;%l = inttoptr i32 %a to ptr addrspace(3);%m = getelementptr i8, ptr "
     "addrspace(3) %l, i32 64;"
     "call void @@(ptr addrspace(1) %p, ptr addrspace(3) %m, i32 [1|2|4], i32 [0|16], i32 0)"},

    {"exp", PixelShader,
     "call void @@(i32 [0|1|8|12], i32 [15|15|1|5|8|0], $(TY), $(TY), $(TY), $(TY), i1 [0|1], i1 "
     "[0|1])",
     "float|i32"},
    {"exp.compr", PixelShader,
     "call void @@(i32 [0|1], i32 [15|3|12], $(TY), $(TY), i1 [0|1], i1 [0|1])",
     "<2 x half>|<2 x i16>"},
    {"exp.row", Nothing,
     "call void @@(i32 [12|13], i32 [15|1], $(TY), $(TY), $(TY), $(TY), i1 [0|1], [#(i32:8)|i32 "
     "2])",
     "float|i32"},
    {"interp.mov", PixelShader,
     "call float @@(i32 [0|1|2], i32 [0|3], i32 [0|7|32], [#(i32)|i32 256])"},
    {"interp.p1", PixelShader, "call float @@($(float), i32 [0|3], i32 [0|7|32], #(i32))"},
    {"interp.p2", PixelShader,
     "call float @@($(float), $(float), i32 [0|3], i32 [0|7|32], #(i32))"},
    {"interp.p1.f16", PixelShader,
     "%n = fneg $(float);call float @@([$(float)|float %n], i32 [0|3], i32 [0|7], i1 [0|1], "
     "#(i32))"},
    {"interp.p2.f16", PixelShader,
     "%n = fneg $(float);call half @@($(float), [$(float)|float %n], i32 [0|3], i32 [0|7], i1 "
     "[0|1], #(i32))"},
    {"lds.param.load", PixelShader, "call float @@(i32 [0|3], i32 [0|7|32], #(i32))"},
    {"lds.direct.load", PixelShader,
     "%a = shl #(i32:64), 2;%m = or i32 %a, 131072;call TY @@(i32 %m)", "float|i32"},
    {"interp.inreg.p10 interp.inreg.p2", PixelShader,
     "%p = call float @llvm.amdgcn.lds.param.load(i32 1, i32 2, #(i32));%n = fneg $(float);"
     "call float @@(float %p, [$(float)|float %n], float %p)"},
    {"interp.inreg.p10.f16 interp.p10.rtz.f16", PixelShader,
     "%p = call float @llvm.amdgcn.lds.param.load(i32 1, i32 2, #(i32));"
     "call float @@(float %p, $(float), float %p, i1 [0|1])"},
    {"interp.inreg.p2.f16 interp.p2.rtz.f16", PixelShader,
     "%p = call float @llvm.amdgcn.lds.param.load(i32 1, i32 2, #(i32));"
     "call half @@(float %p, $(float), $(float), i1 [0|1])"},

    {"kill wqm.demote", PixelShader,
     "%c = fcmp [olt|oge|une|ult] ~(float), 0.0;call void @@([$(i1)|i1 %c]);"
     "%d = call float @llvm.amdgcn.wqm(~(float));out float %d;call i1 @llvm.amdgcn.live.mask()"},
    {"ps.live live.mask", PixelShader,
     "%l = call i1 @@();%v = select i1 %l, ~(i32), i32 7;"
     "%s = call i32 @llvm.amdgcn.mov.dpp(i32 %v, i32 177, i32 15, i32 15, i1 1);call i32 "
     "@llvm.amdgcn.wqm(i32 %s)"},
    {"wqm.vote", PixelShader, "call i1 @@($(i1))"},
    {"wqm softwqm strict.wqm wwm strict.wwm", PixelShader, "call TY @@($(TY))", LaneTypes},
    {"wqm strict.wqm", PixelShader,
     "%s = call i32 @llvm.amdgcn.ds.swizzle(~(i32), i32 32795);call i32 @@(i32 %s)"},
    {"set.inactive", Nothing,
     "%v = call TY @@($(TY), TY [0|-1|77]);%s = call TY @llvm.amdgcn.update.dpp(TY 0, TY %v, i32 "
     "273, i32 15, i32 15, i1 0);"
     "%a = add TY %s, %v;call TY @llvm.amdgcn.strict.wwm(TY %a)",
     "i32|i32|i64"},
    {"set.inactive", Nothing,
     "%v = call TY @@(~(TY), TY zeroinitializer);call TY @llvm.amdgcn.strict.wwm(TY %v)",
     LaneTypes},
    {"init.exec", Compute, "call void @@(i64 [-1|65535|5]);out i32 %lane"},
    {"init.exec.from.input", Compute, "call void @@(i32 %counts, i32 [0|8]);out i32 %lane"},
    {"init.whole.wave", Compute,
     "%e = call i1 @@();%v = select i1 %e, i32 %lane, i32 77;out i32 %v"},
    {"endpgm", Nothing, "store i32 %lane, ptr addrspace(1) %lane.out;call void @@()"},

    {"update.dpp", Nothing,
     "call TY @@($(TY), $(TY), i32 [27|228|257|273|289|320|321], i32 [15|15|5], i32 [15|15|10], i1 "
     "[0|1])",
     "i32|i32|float|i64|double|<2 x i16>|ptr addrspace(1)|<3 x i32>"},
    {"mov.dpp", FullWave, "call TY @@($(TY), i32 [27|228|289|320|321], i32 15, i32 15, i1 [0|1])",
     "i32|i64"},
    {"mov.dpp8", FullWave, "call TY @@($(TY), i32 [1|342391|16434824])", LaneTypes},
    {"permlane16 permlanex16", FullWave,
     "call TY @@($(TY), $(TY), [#(i32)|i32 19088743], [#(i32)|i32 -1], i1 [0|1], i1 [0|1])",
     LaneTypes},
    {"permlane16 permlanex16", Nothing, "call TY @@($(TY), ~(TY), #(i32), #(i32), i1 0, i1 [0|1])",
     "i32|i64"},
    {"permlane16.var permlanex16.var", FullWave,
     "call i32 @@($(i32), $(i32), $(i32), i1 [0|1], i1 [0|1])"},
    {"permlane64", FullWave, "call TY @@($(TY))", LaneTypes},
    {"readfirstlane", Compute, "call TY @@($(TY))", LaneTypes},
    {"readlane", FullWave, "call TY @@($(TY), [#(i32:32)|i32 5])", LaneTypes},
    {"writelane", FullWave, "call TY @@(#(TY), [#(i32:32)|i32 5], $(TY))", LaneTypes},
    {"ds.swizzle", Nothing, "call i32 @@($(i32), i32 [32795|1055|16415|100])"},
    {"ds.permute ds.bpermute ds.bpermute.fi.b32", FullWave,
     "%a = add [~(i32:128)|#(i32:128)], [0|4|64];call i32 @@(i32 %a, $(i32))"},
    {"ballot", Nothing, "call MASK @@($(i1))"},
    {"inverse.ballot", Nothing, "call i1 @@([#(MASK)|MASK 6])"},
    {"icmp", Nothing, "call MASK @@($(TY), $(TY), i32 [32|33|34|37|38|41])", "i32|i64|i16"},
    {"fcmp", Nothing, "call MASK @@($(TY), $(TY), i32 [1|2|5|6|9|12|14])", "float|double|half"},
    {"s.wqm s.quadmask", Nothing, "call TY @@([#(TY)|TY 18])", "i32|i64"},
    {"qsad.pk.u16.u8 mqsad.pk.u16.u8", Nothing, "call i64 @@($(i64), $(i32), $(i64))"},
    {"mqsad.u32.u8", Nothing, "call <4 x i32> @@($(i64), $(i32), $(<4 x i32>))"},

    {"s.sendmsg s.sendmsghalt", Nothing, "call void @@(i32 [1|9], [#(i32)|i32 5])"},
    {"s.sendmsg.rtn", Nothing, "call TY @@(i32 [128|131])", "i32|i64"},
    {"s.memtime s.memrealtime", Nothing, "call i64 @@()"},
    {"ds.append ds.consume", Nothing,
     "%a = shl #(i32:64), 2;%p = inttoptr i32 %a to TY;%q = getelementptr i32, TY %p, i32 "
     "[0|0|4|300];"
     "call i32 @@(TY %q, i1 [0|1])",
     "ptr addrspace(3)|ptr addrspace(2)"},
    {"ds.ordered.add ds.ordered.swap", Compute,
     "call i32 @@(#(ptr addrspace(2)), $(i32), i32 0, i32 0, i1 0, i32 [1|16777217], i1 1, i1 "
     "[0|1])"},
    {"ds.add.gs.reg.rtn ds.sub.gs.reg.rtn", Nothing, "call TY @@($(i32), i32 [16|32])", "i32|i64"},
    {"ds.gws.init ds.gws.barrier ds.gws.sema.br", Compute,
     "%r = add #(i32:30), [0|3];call void @@($(i32), [i32 %r|i32 0|i32 63])"},
    {"ds.gws.sema.v ds.gws.sema.p ds.gws.sema.release.all", Compute,
     "%r = add #(i32:30), [0|3];call void @@([i32 %r|i32 0|i32 63])"},
};

StringRef pickAlternative(Writer &W, StringRef Alternatives) {
  return W.R.pick(to_vector(split(Alternatives, '|')));
}

void replaceAll(std::string &Text, StringRef From, StringRef To) {
  for (size_t At = 0; (At = Text.find(From, At)) != std::string::npos; At += To.size())
    Text.replace(At, From.size(), To);
}

Value expandOperand(Writer &W, char Sigil, StringRef Inside) {
  auto [Type, Bound] = Inside.split(':');
  if (Sigil == '$')
    return W.operand(Type);
  uint32_t Limit = 0;
  to_integer(Bound, Limit);
  return W.random(
      Type, Sigil == '~' ? Source::Divergent : W.R.pick({Source::Uniform, Source::UniformInVgpr}),
      Limit);
}

std::string expand(Writer &W, StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    size_t End = 1;
    if (Text[0] == '[') {
      End = Text.find(']') + 1;
      Result += expand(W, pickAlternative(W, Text.slice(1, End - 1)));
    } else if (StringRef("$#~").contains(Text[0])) {
      for (int Depth = 0; End == 1 || Depth; ++End)
        Depth += (Text[End] == '(') - (Text[End] == ')');
      Result += expandOperand(W, Text[0], Text.slice(2, End - 1)).str();
    } else {
      Result += Text[0];
    }
    Text = Text.drop_front(End);
  }
  return Result;
}

void writeLine(Writer &W, StringRef Line) {
  if (Line.consume_front("out "))
    return W.output({Line.rsplit(' ').first.str(), Line.rsplit(' ').second.str()});
  if (!Line.starts_with("call ") || Line.starts_with("call void"))
    return W.line(Line);
  StringRef Type = Line.split(' ').second.split(" @").first;
  Value Result = W.emit(Type, Line);
  if (!Type.starts_with("{"))
    return W.output(Result);
  for (auto [Position, Member] : enumerate(to_vector(split(Type.trim("{}"), ", "))))
    W.output(W.emit(Member, "extractvalue " + Result.str() + ", " + Twine(Position)));
}

SmallVector<const Pattern *> patternsOf(StringRef Intrinsic) {
  SmallVector<const Pattern *> Found;
  for (const Pattern &Row : Patterns)
    if (is_contained(split(Row.Names, ' '), Intrinsic))
      Found.push_back(&Row);
  return Found;
}

} // namespace

bool hasPattern(StringRef Intrinsic) { return !patternsOf(Intrinsic).empty(); }

void writePattern(Writer &W) {
  const Pattern &Row = *W.R.pick(patternsOf(W.Intrinsic));
  W.Convention = Row.Context == PixelShader ? "ps" : Row.Context == Compute ? "cs" : "";
  W.NeedsFullWave = Row.Context == FullWave;
  std::string Text = Row.Text.str();
  replaceAll(Text, "@@", ("@llvm.amdgcn." + W.Intrinsic).str());
  replaceAll(Text, "TY", pickAlternative(W, Row.Types));
  replaceAll(Text, "MASK", "i" + utostr(W.Lanes));
  for (StringRef Line : split(Text, ';'))
    writeLine(W, expand(W, Line));
}

} // namespace wavesel::graphics
