// The instructions of Lua 5.4, in its order, and their fields.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// clang-format off
typedef enum opcode {
  OP_MOVE, OP_LOADI, OP_LOADF, OP_LOADK, OP_LOADKX, OP_LOADFALSE, OP_LFALSESKIP, OP_LOADTRUE,
  OP_LOADNIL, OP_GETUPVAL, OP_SETUPVAL, OP_GETTABUP, OP_GETTABLE, OP_GETI, OP_GETFIELD,
  OP_SETTABUP, OP_SETTABLE, OP_SETI, OP_SETFIELD, OP_NEWTABLE, OP_SELF,
  OP_ADDI, // the first of 25 binary operators, each followed by one of the next three
  OP_MMBIN = OP_ADDI + 25, OP_MMBINI, OP_MMBINK,
  OP_UNM, OP_BNOT, OP_NOT, OP_LEN, OP_CONCAT, OP_CLOSE, OP_TBC, OP_JMP,
  OP_EQ, OP_LT, OP_LE, OP_EQK, OP_EQI, OP_LTI, OP_LEI, OP_GTI, OP_GEI, OP_TEST, OP_TESTSET,
  OP_CALL, OP_TAILCALL, OP_RETURN, OP_RETURN0, OP_RETURN1,
  OP_FORLOOP, OP_FORPREP, OP_TFORPREP, OP_TFORCALL, OP_TFORLOOP,
  OP_SETLIST, OP_CLOSURE, OP_VARARG, OP_VARARGPREP, OP_EXTRAARG,
} opcode;
// clang-format on

enum {
  SMALL_BIAS = 127,     // of a signed b or c
  WIDE_BIAS = 65535,    // of a signed `wide`
  JUMP_BIAS = 16777215, // of `widest` as a jump
};

typedef struct instruction {
  opcode code;
  int a, b, c;
  bool k;
  int wide, widest; // k, b and c together; a too
} instruction;

static inline instruction decode(uint32_t bits) {
  return (instruction){bits & 127,     bits >> 7 & 255, bits >> 16 & 255, bits >> 24,
                       bits >> 15 & 1, bits >> 15,      bits >> 7};
}
