// Parses the sections and settings of a test file. [config] gives the defaults for each [test].

#include "sim/testfile/TestFile.h"

#include "sim/testfile/ArgumentLine.h"
#include "support/InputFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace wavesel::sim {
namespace {

constexpr size_t MaxFileMiB = 64, MaxTests = 100'000;
constexpr uint64_t MaxBytesOfTest = uint64_t{1} << 30;

// These concern building the program or choosing a device, which is done by now.
constexpr StringLiteral IgnoredKeys[] = {"build_options",
                                         "clc_version_min",
                                         "clc_version_max",
                                         "device_regex",
                                         "platform_regex",
                                         "need_image_support",
                                         "program_source_file",
                                         "program_binary_file",
                                         "require_device_extensions",
                                         "require_platform_extensions"};

Error parseExtent(StringRef Text, Extent &Result) {
  SmallVector<StringRef, 3> Words;
  SplitString(Text, Words);
  bool Valid = !Words.empty() && Words.size() <= Result.size();
  Result = {};
  for (auto [Word, Size] : zip(Words, Result))
    Valid &= to_integer(Word, Size, 10);
  return Valid ? Error::success()
               : createStringError("expected one to three whole numbers, not '" + Text + "'");
}

Error parseArgument(StringRef Text, unsigned Line, Direction Way, KernelTest &Test) {
  auto Parsed = parseArgumentLine(Text, Way);
  if (!Parsed)
    return Parsed.takeError();
  auto &[Index, Argument] = *Parsed;
  Argument.Line = Line;
  auto &Arguments = Way == Direction::In ? Test.Inputs : Test.Outputs;
  // A test may replace a default, which stands on an earlier line than the test.
  if (auto Old = Arguments.find(Index); Old != Arguments.end() && Old->second.Line > Test.Line)
    return createStringError("argument " + Twine(Index) + " is given twice");
  Arguments[Index] = std::move(Argument);
  return Error::success();
}

Error parseSetting(StringRef Text, unsigned Line, KernelTest &Test) {
  if (!Text.contains(':'))
    return createStringError("expected 'key: value', [config] or [test]");
  StringRef Key = Text.split(':').first.trim(), Value = Text.split(':').second.trim();
  if (Key == "arg_in" || Key == "arg_out")
    return parseArgument(Value, Line, Key == "arg_in" ? Direction::In : Direction::Out, Test);
  if (Key == "global_size")
    return parseExtent(Value, Test.GridSize);
  if (Key == "local_size")
    return parseExtent(Value, Test.GroupSize.emplace());
  if (Key == "global_offset")
    return parseExtent(Value, Test.GridOffset);
  if (Key == "name") {
    Test.Name = Value;
  } else if (Key == "kernel_name") {
    Test.KernelName = Value;
  } else if (Key == "dimensions") {
    if (!is_contained({"1", "2", "3"}, Value))
      return createStringError("dimensions must be 1, 2 or 3");
    Test.Dimensions = Value[0] - '0';
  } else if (!is_contained(IgnoredKeys, Key)) {
    return createStringError("unknown key '" + Key + "'");
  }
  return Error::success();
}

/// Checks a whole test, and makes its sizes 1 along the axes that it does not use.
Error complete(KernelTest &Test) {
  if (Test.KernelName.empty())
    return createStringError("the test has no kernel_name");
  if (Test.Name.empty())
    Test.Name = Test.KernelName;
  if (!Test.Dimensions && (Test.GridSize[1] > 1 || Test.GridSize[2] > 1))
    return createStringError("global_size has several dimensions; set 'dimensions'");
  for (unsigned Axis = Test.Dimensions.value_or(1); Axis < 3; ++Axis) {
    Test.GridSize[Axis] = 1;
    Test.GridOffset[Axis] = 0;
    if (Test.GroupSize)
      (*Test.GroupSize)[Axis] = 1;
  }
  if (is_contained(Test.GridSize, 0U) || (Test.GroupSize && is_contained(*Test.GroupSize, 0U)))
    return createStringError("global_size and local_size must not be zero in a used dimension");
  for (const auto &[Index, Output] : Test.Outputs)
    if (auto Input = Test.Inputs.find(Index);
        Input != Test.Inputs.end() &&
        (!Input->second.IsBuffer || Input->second.IsNull || Input->second.size() != Output.size()))
      return createStringError("arg_in and arg_out " + Twine(Index) + " are not the same buffer");
  uint64_t Bytes = 0;
  for (const auto &[Index, Input] : Test.Inputs)
    Bytes += Test.Outputs.contains(Index) ? 0 : Input.size();
  for (const TestArgument &Output : make_second_range(Test.Outputs))
    Bytes += Output.size();
  if (Bytes > MaxBytesOfTest)
    return createStringError("the test's buffers together are over the limit of 1 GiB");
  return Error::success();
}

/// Takes a line without its comment, and the lines that backslashes join to it.
std::string takeStatement(StringRef &Text, unsigned &LinesTaken) {
  std::string Statement;
  for (bool Continues = true; Continues && !Text.empty(); ++LinesTaken) {
    StringRef Line = Text.take_front(Text.find_first_of("\r\n"));
    Text = Text.drop_front(Line.size());
    Text.consume_front("\r");
    Text.consume_front("\n");
    Line = Line.split('#').first.trim();
    Continues = Line.consume_back("\\");
    (Statement += Line) += ' ';
  }
  return StringRef(Statement).trim().str();
}

} // namespace

Expected<std::vector<KernelTest>> parseTests(MemoryBufferRef File) {
  auto At = [&](unsigned Line, Error Failure) {
    return createStringError(File.getBufferIdentifier() + ":" + Twine(Line) + ": " +
                             toString(std::move(Failure)));
  };
  StringRef Text = File.getBuffer();
  std::string Converted;
  if (ArrayRef Bytes(Text.data(), Text.size());
      hasUTF16ByteOrderMark(Bytes) && convertUTF16ToUTF8String(Bytes, Converted))
    Text = Converted;
  Text.consume_front("\xef\xbb\xbf");

  KernelTest Defaults;
  std::vector<KernelTest> Tests;
  KernelTest *Section = nullptr;
  unsigned LinesTaken = 0;
  size_t SizeOfDefaults = 0;
  while (!Text.empty()) {
    unsigned Line = LinesTaken + 1;
    std::string Statement = takeStatement(Text, LinesTaken);
    if (Statement.empty())
      continue;
    if (Statement == "[config]") {
      if (Section)
        return At(Line, createStringError("[config] must be the first section"));
      Section = &Defaults;
    } else if (Statement == "[test]") {
      if (Tests.size() == MaxTests)
        return At(Line, createStringError("the file is over the limit of 100000 tests"));
      if (Tests.size() * SizeOfDefaults > MaxFileMiB << 20)
        return At(Line, createStringError("[config], counted once for each test, is over the "
                                          "limit of 64 MiB"));
      Section = &Tests.emplace_back(Defaults);
      Section->Line = Line;
      Section->Name.clear();
    } else if (!Section) {
      return At(Line, createStringError("expected [config] or [test]"));
    } else if (Error Failure = parseSetting(Statement, Line, *Section)) {
      return At(Line, std::move(Failure));
    } else if (Section == &Defaults) {
      SizeOfDefaults += Statement.size();
    }
  }
  if (Tests.empty())
    return At(std::max(LinesTaken, 1U), createStringError("the file has no [test] section"));
  for (KernelTest &Test : Tests)
    if (Error Failure = complete(Test))
      return At(Test.Line, std::move(Failure));
  return Tests;
}

Expected<std::vector<KernelTest>> readTests(StringRef Path) {
  InputFile File = readInputFile(Path, MaxFileMiB);
  if (!File)
    return File.takeError();
  return parseTests(**File);
}

} // namespace wavesel::sim
