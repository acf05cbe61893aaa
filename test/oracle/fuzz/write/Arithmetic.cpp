// The arithmetic of random programs, as formulas: single operations, and idioms that selectors
// fold. Formula.h explains the notation.

#include "test/oracle/fuzz/write/Formula.h"

using namespace llvm;

namespace wavesel::oracle {

constexpr StringLiteral IntegerOperations[] = {
    "add|sub a b",
    "add|sub b a",
    "mul a b|k",
    "and|or|xor a b|k",
    "shl|lshr|ashr a b|s",
    "shl|lshr|ashr b a",
    "udiv|sdiv|urem|srem a b|k",
    "fshl/3|fshr/3 a a|b c|s|k",
    "smin/2|smax/2|umin/2|umax/2 a b",
    "abs/1|not|freeze a",
    "ctlz/1|cttz/1|ctpop/1 a",
    "bswap/1|bitreverse/1 a",
    "uadd.sat/2|sadd.sat/2|usub.sat/2|ssub.sat/2 a b",
    "uadd.with.overflow/2|sadd.with.overflow/2|usub.with.overflow/2|ssub.with.overflow/2 a b",
    "umul.with.overflow/2|smul.with.overflow/2 a b",
    "scmp/2|ucmp/2 a b",
    "cmp a b|k",
    "select p b c",
};

constexpr StringLiteral IntegerIdioms[] = {
    // Three operands in one instruction.
    "add|sub mul a b c",
    "add|sub add|sub|xor a b c",
    "add|or shl a s|1|2|3|4|c b",
    "shl add a b s|c",
    "sub 0 a",
    "and|or|xor and|or|xor a b c",
    "id|not and|or|xor id|not a id|not b",
    "and|or|xor id|not and|or|xor a id|not b and|or|xor id|not c a|b|d",
    "not xor a b",
    // Bit selects and majority.
    "or|xor and a b and not a c",
    "or and a k and b not k",
    "xor c and a xor b c",
    "or and a b and c or|xor a b",
    "xor xor and a b and a c and b c",
    // Bit fields.
    "and lshr|ashr a s|b m|k",
    "lshr|ashr shl a s s|k",
    "lshr and a k s",
    "and shl a s k",
    "and lshr a c|s add shl 1 b -1",
    "and a not shl -1|1 b",
    "shl add shl 1 a -1 b",
    "lshr|ashr shl a sub w b sub w b",
    "or shl a s lshr a|b sub w s",
    "shl|lshr|ashr a and b 7|15|31|63|k",
    "shl|lshr|ashr a or b h",
    "shl|lshr|ashr shl|lshr|ashr a k l",
    "s1|s8|s16|s24|s32|u8|u16|u32 id|not a",
    "cmp and a k 0|k",
    "eq and lshr a b|s 1 0|1",
    // Narrow multiplies and divides.
    "mul u24|s24|u16|s16|u8 a u24|s24|u16|s16|s8 b",
    "add mul u24 a u24 b c",
    "add add mul u32 a u32 b u32 c u32 d",
    "add add a zext p b",
    "select and|or ult|cmp a d ult|cmp b d a c",
    "u8|u16|s16 add|mul|or|xor|shl|lshr|ashr u8|u16|s16 a u8|s8|u16 b",
    "u16 smin/2|smax/2|umin/2|umax/2 u16|s16 a u16|s16 b",
    "u16 smin/2|umin/2 smax/2|umax/2 u16|s16 a u8 k u16 l",
    "cmp u16|s16 a u16|s16|u8 b",
    "add mul s24 a s24 b c",
    "add mul uh a uh b c|0",
    "add mul sh a sh b c|0",
    "mul uh|sh a b|k",
    "lshr|ashr mul u24|s24 a u24|s24 b h",
    "mulh id|u24|s24 a id|u24|s24 b",
    "udiv|urem u8|u16|uh a u8|u16|uh b",
    "sdiv|srem s8|s16|sh a s8|s16|sh b",
    "udiv|urem|sdiv|srem a shl 1 b|s",
    // Clamps and medians.
    "smin/2 smax/2 a k l",
    "smax/2 smin/2 a k l",
    "umin/2 umax/2 a k l",
    "umax/2|smax/2 umin/2|smin/2 a k l",
    "smin/2|umin/2|smax/2|umax/2 smin/2|umin/2|smax/2|umax/2 a b c",
    "smin/2 smin/2 a b c",
    "smax/2 smax/2 a b c",
    "umin/2 umin/2 a b c",
    "umax/2 umax/2 a b c",
    "smax/2 smin/2 a b smin/2 smax/2 a b c",
    "umax/2 umin/2 a b umin/2 umax/2 a b c",
    "add sub umax/2 a b umin/2 a b c",
    "select cmp a b a|b b|a",
    "select eq a 0 -1|w ctlz/1|cttz/1 a",
    "add ctpop/1 a b",
    // Booleans as numbers.
    "add|sub|and|or|xor a zext|sext p",
    "add|sub add|sub a b zext|sext p",
    "add zext ult add a b a c",
    "select id|not p 0|1|-1|k 0|1|-1|l",
    "cmp zext|sext p 0|1|-1",
    "not cmp a b",
    "cmp u8|u16|uh|s8|s16|sh a u8|u16|uh|s8|s16|sh b|k",
    "cmp add|sub|and|or|xor a b 0",
    // Bytes and halves.
    "float and lshr a 0|8|16|24 255",
    "float u8|s8|u16|s16|uh|sh a",
    "or|add shl a h uh b",
    "or and a shl -1 h lshr b h",
    "or shl and a 255 8|16|24 and lshr b 0|8|16|24 255|65535",
    "add|sub|mul|and|or lshr|ashr a 8|16|24|h u8|u16|s8|s16 b",
    // Flags that allow more.
    "promise add guard lshr a 2 guard lshr b 2",
    "promise or guard and a k guard and b not k",
    "promise ctlz/1|cttz/1 guard or a guard shl 1 s",
};

constexpr StringLiteral FloatOperations[] = {
    "fadd|fsub a b",
    "fsub b a",
    "fmul a b",
    "fdiv a|b b|a|k",
    "fma/3 a b c",
    "sqrt/1 a",
    "fneg|fabs/1|freeze a",
    "copysign/2 b settle a|k",
    "floor/1|ceil/1|trunc/1 a",
    "rint/1|round/1|roundeven/1|nearbyint/1 a",
    "plus0 minnum/2|maxnum/2 settle a settle b",
    "minimum/2|maximum/2 a b",
    "ldexp|frexp a",
    "cmp a b|k",
    "class a",
    "select p b c",
};

constexpr StringLiteral FloatIdioms[] = {
    // Source and output modifiers.
    "id|fneg fadd|fsub|fmul id|fneg id|fabs/1 a id|fneg id|fabs/1 b",
    "id|fneg fma/3 id|fneg|fabs/1 a id|fneg b id|fneg|fabs/1 c",
    "fneg|fabs/1 fneg|fabs/1|floor/1|trunc/1|rint/1|mixed fneg|fabs/1 a",
    "id|fneg select p fneg|fabs/1 a id|fneg|fabs/1 b",
    "cmp fneg|fabs/1 a id|fneg|fabs/1 b|k",
    "class fneg|fabs/1 a",
    "ldexp fneg|fabs/1 a",
    "fsub 0 a",
    "fsub fneg 0 a",
    "fmul fadd|fmul a b 2|4|-1|1|k",
    "fdiv 1|-1 id|sqrt/1|fneg a",
    "fdiv id|fneg a 2|4|-8|k",
    // These must not be fused.
    "fadd|fsub fmul a b c",
    "fsub a floor/1 a",
    "fma/3 a k|b l|c",
    "id|mixed fma/3 mixed a id|mixed b id|mixed c",
    "id|mixed fadd|fmul mixed a id|mixed b",
    // Clamps and medians.
    "plus0 minnum/2 maxnum/2 settle a 0 1",
    "plus0 maxnum/2 minnum/2 settle a 1 0",
    "plus0 minnum/2 maxnum/2 guard fadd|fmul settle a settle b 0 1",
    "plus0 minnum/2|maxnum/2 minnum/2|maxnum/2 settle a k l",
    "plus0 id|fneg minnum/2|maxnum/2 minnum/2|maxnum/2 id|fneg settle a settle b settle c",
    "minimum/2|maximum/2 minimum/2|maximum/2 a b|0 c|1",
    "select cmp a b a|b b|a",
    "and|or cmp a a|b cmp fabs/1 a k",
};

constexpr StringLiteral BooleanOperations[] = {
    "and|or|xor p q",
    "id|not and|or|xor id|not p id|not q",
    "select p q false p",
    "select p true p q",
    "select p q cmp a b",
    "not|freeze p",
    "cmp p q",
    "and|or cmp a b cmp a|c d",
};

/// Several at once, since a formula costs little beside the rest of a check.
void Writer::formulas(Type *Ty, ArrayRef<StringLiteral> Table) {
  for (int Left = R.between(1, 3); Left; --Left)
    define(Formula(*this, Ty, R.pick(Table)).next());
}

/// Each pair of an operation and a width is rare, so this takes most operations at once.
void Writer::mostFormulas(Type *Ty, ArrayRef<StringLiteral> Table) {
  Value *X = variableValue(Ty), *Y = variableValue(Ty);
  for (StringRef Text : Table)
    if (R.percent(Ty->getScalarSizeInBits() > 64 ? 25 : 75))
      define(Formula(*this, Ty, Text).with('a', X).with('b', Y).next());
}

void Writer::manyOperations() { mostFormulas(integerType()->getScalarType(), IntegerOperations); }
void Writer::manyFloatOperations() { mostFormulas(floatType()->getScalarType(), FloatOperations); }
void Writer::integerOperation() { formulas(integerType(), IntegerOperations); }
void Writer::floatOperation() { formulas(floatType(), FloatOperations); }
void Writer::floatIdiom() { formulas(floatType(), FloatIdioms); }

void Writer::integerIdiom() {
  formulas(R.percent(50) ? B.getInt32Ty() : integerType(), IntegerIdioms);
}

void Writer::booleanOperation() {
  formulas(R.percent(60) ? anyType()->getScalarType() : anyType(), BooleanOperations);
}

} // namespace wavesel::oracle
