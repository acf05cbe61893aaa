// The test-file parser, and the comparison of values.

#include "sim/testfile/TestFile.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace wavesel::sim {
namespace {

std::vector<KernelTest> parse(StringRef Text) {
  auto Tests = parseTests({Text, "t"});
  if (Tests)
    return *Tests;
  ADD_FAILURE() << toString(Tests.takeError());
  return {KernelTest()};
}

std::string complaint(StringRef Text) { return toString(parseTests({Text, "t"}).takeError()); }

using Values = std::vector<uint64_t>;

TEST(TestFile, ConfigGivesDefaults) {
  auto Tests = parse("[config]\nname: all\nkernel_name: k\ndimensions: 2\nglobal_size: 4 2 0\n"
                     "[test]\nname: first\n[test]\nkernel_name: other\nlocal_size: 2 1 0\n");
  ASSERT_EQ(Tests.size(), 2U);
  EXPECT_EQ(Tests[0].KernelName, "k");
  EXPECT_EQ(Tests[0].GridSize, (Extent{4, 2, 1}));
  EXPECT_FALSE(Tests[0].GroupSize);
  EXPECT_EQ(Tests[1].Name, "other");
  EXPECT_EQ(Tests[1].GroupSize, (Extent{2, 1, 1}));
}

TEST(TestFile, ReadsEveryFormOfArgument) {
  KernelTest Test = parse("[test]\nkernel_name: k\n"
                          "arg_in: 0 char2 -1 0x17f\n"
                          "arg_in: 1 buffer half3[2] repeat 1 -inf 0x1p-24\n"
                          "arg_in: 2 buffer int[8] NULL\n"
                          "arg_out: 3 buffer float[1] 0.5 tolerance 2 ulp\n")[0];
  EXPECT_EQ(Test.Inputs[0].Values, (Values{0xff, 0x7f}));
  EXPECT_EQ(Test.Inputs[1].Values, (Values{0x3c00, 0xfc00, 1}));
  EXPECT_EQ(Test.Inputs[1].size(), 16U);
  EXPECT_TRUE(Test.Inputs[2].IsNull);
  EXPECT_EQ(Test.Outputs[3].Allowed.Amount, 2);
  EXPECT_TRUE(Test.Outputs[3].Allowed.InUlps);
}

TEST(TestFile, LayoutDoesNotMatter) {
  for (StringRef Text : {"[test]\r\nkernel_name: k\r\narg_in: 0 int2 1 \\\r\n 2\r\n",
                         "\xef\xbb\xbf\n\n [test] # one\n\tkernel_name : k\narg_in:0\tint2 1 2",
                         "[test]\rkernel_name: k\rarg_in: 0 int2 1 \\ # more\r2\r"})
    EXPECT_EQ(parse(Text)[0].Inputs[0].Values, (Values{1, 2})) << Text.str();
}

TEST(TestFile, ErrorsNameTheLine) {
  EXPECT_EQ(complaint(""), "t:1: the file has no [test] section");
  EXPECT_EQ(complaint("\nname: x\n"), "t:2: expected [config] or [test]");
  EXPECT_EQ(complaint("\n[test]\n"), "t:2: the test has no kernel_name");
  const std::pair<std::string, std::string> Cases[] = {
      {"colour: red", "unknown key 'colour'"},
      {"dimensions: 4", "dimensions must be 1, 2 or 3"},
      {"global_size: 1,2", "expected one to three whole numbers, not '1,2'"},
      {"arg_in: 0 quad 1", "unsupported type 'quad'"},
      {"arg_in: 0 int 1.5", "'1.5' is not a value of the argument's type"},
      {"arg_out: 0 buffer int[3] 1 2", "expected 3 values, found 2"},
      {"arg_out: 0 int 1", "arg_out must be a buffer"},
      {"arg_out: 0 buffer int[1] 1 tolerance", "expected 'tolerance N' or 'tolerance N ulp'"},
  };
  for (const auto &[Line, Message] : Cases)
    EXPECT_EQ(complaint("[test]\nkernel_name: \\\n k\n" + Line), "t:4: " + Message);
}

TEST(Values, ToleranceIsExact) {
  ValueType Float{ValueType::Float, 4}, Char{ValueType::Signed, 1};
  EXPECT_TRUE(Float.matches(0x3f800000, 0x3f7ffffe, {2, true}));
  EXPECT_FALSE(Float.matches(0x3f800000, 0x3f7ffffd, {2, true}));
  EXPECT_TRUE(Float.matches(0x80000001, 0x00000001, {2, true}));
  EXPECT_FALSE(Float.matches(0x3f800000, 0x3f800001, {}));
  EXPECT_TRUE(Char.matches(0xff, 0x01, {2}));
  EXPECT_FALSE(Char.matches(0x7f, 0x80, {2}));
}

TEST(Values, NanMatchesNoNumber) {
  ValueType Float{ValueType::Float, 4};
  constexpr uint64_t Nan = 0x7fc00000, Infinity = 0x7f800000;
  constexpr Tolerance Lenient{1e9, true, true};
  EXPECT_TRUE(Float.matches(Nan, 0xffc00001, {}));
  EXPECT_FALSE(Float.matches(Nan, Infinity, {}));
  EXPECT_TRUE(Float.matches(Nan, Infinity, Lenient));
  EXPECT_FALSE(Float.matches(Infinity, Nan, Lenient));
  EXPECT_FALSE(Float.matches(Nan, 0x7f7fffff, Lenient));
}

} // namespace
} // namespace wavesel::sim
