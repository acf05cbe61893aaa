// An argument is "INDEX TYPE VALUES", or
// "INDEX buffer TYPE[LENGTH] (VALUES | repeat VALUES | random | NULL) [tolerance N [ulp]]".

#include "sim/testfile/ArgumentLine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace wavesel::sim {

using Words = ArrayRef<StringRef>;

constexpr size_t MaxBufferSize = size_t{1} << 28;

static bool consume(Words &Rest, StringRef Keyword) {
  if (Rest.empty() || !Rest.front().equals_insensitive(Keyword))
    return false;
  Rest.consume_front();
  return true;
}

static Error parseType(Words &Rest, TestArgument &Result) {
  Result.IsBuffer = consume(Rest, "buffer");
  StringRef Text = Rest.empty() ? "" : Rest.consume_front();
  auto [Name, Length] = Result.IsBuffer ? Text.split('[') : std::pair(Text, StringRef());
  std::optional<ValueType> Type = ValueType::named(Name);
  if (!Type)
    return createStringError("unsupported type '" + Name + "'");
  Result.Type = *Type;
  if (Result.IsBuffer && (!Length.consume_back("]") || !to_integer(Length, Result.Length, 10) ||
                          !Result.Length || Result.Length > MaxBufferSize / Type->size()))
    return createStringError("expected TYPE[LENGTH], from one element to 256 MiB, not '" + Text +
                             "'");
  return Error::success();
}

/// Takes the tolerance, if any, from the end of the line.
static Error parseTolerance(Words &Rest, Tolerance &Result) {
  Words Tail = Rest.drop_until([](StringRef Word) { return Word == "tolerance"; });
  Rest = Rest.drop_back(Tail.size());
  if (!consume(Tail, "tolerance"))
    return Error::success();
  bool Valid = !Tail.empty() && to_float(Tail.consume_front(), Result.Amount) && Result.Amount >= 0;
  Result.InUlps = consume(Tail, "ulp");
  return Valid && Tail.empty() ? Error::success()
                               : createStringError("expected 'tolerance N' or 'tolerance N ulp'");
}

static Error parseValues(Words Rest, Direction Way, TestArgument &Result) {
  if (Result.IsBuffer && Way == Direction::In && Rest.size() == 1) {
    Result.IsNull = consume(Rest, "NULL");
    if (Result.IsNull || consume(Rest, "random"))
      return Error::success();
  }
  bool Repeats = Result.IsBuffer && consume(Rest, "repeat");
  for (StringRef Word : Rest) {
    std::optional<uint64_t> Value = Result.Type.parse(Word);
    if (!Value)
      return createStringError("'" + Word + "' is not a value of the argument's type");
    Result.Values.push_back(*Value);
  }
  if (Rest.empty() || (!Repeats && Rest.size() != Result.components()))
    return createStringError("expected " + Twine(Result.components()) + " values, found " +
                             Twine(Rest.size()));
  return Error::success();
}

Expected<std::pair<unsigned, TestArgument>> parseArgumentLine(StringRef Text, Direction Way) {
  SmallVector<StringRef> Storage;
  SplitString(Text, Storage);
  Words Rest = Storage;
  unsigned Index = 0;
  if (Rest.empty() || !to_integer(Rest.consume_front(), Index, 10))
    return createStringError("expected the argument's index");
  TestArgument Result;
  if (Error Failure = parseType(Rest, Result))
    return Failure;
  if (Way == Direction::Out) {
    if (!Result.IsBuffer)
      return createStringError("arg_out must be a buffer");
    if (Error Failure = parseTolerance(Rest, Result.Allowed))
      return Failure;
  }
  if (Error Failure = parseValues(Rest, Way, Result))
    return Failure;
  return std::pair(Index, std::move(Result));
}

} // namespace wavesel::sim
