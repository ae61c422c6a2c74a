/* An instruction, decoded once into the function that runs it and what that function needs. */
#pragma once

#include "machine.h"

enum { MAX_LANES = 64, MAX_OPERANDS = 6, MAX_SOURCES = 4 };

/* One vector register. A value of 64 bits lies in two rows that follow each other. */
typedef uint32_t Row[MAX_LANES] __attribute__((aligned(32)));

/* Scalar registers, up to EXEC by the hardware's numbers. */
enum {
    FLAT_SCRATCH = 102,
    XNACK_MASK = 104,
    VCC = 106,
    TTMP = 108,
    M0 = 124,
    EXEC = 126,
    ZERO = 128, /* a pair that is never written: the register of a constant */
    SINK = 130, /* a pair that is never read: `null` as a destination */
    SCC = 132,
    MODE = 133,
    SCALAR_REGISTERS = 136
};

enum { FIRST_AGPR = 256, VECTOR_REGISTERS = 512 };

/* How an instruction reads or writes an operand. F32Z flushes denormals whatever the mode says.
 * F16X2 and BF16X2 are pairs, and MASK is a bit for each lane. */
typedef enum {
    NONE,
    U8,
    U16,
    I16,
    F16,
    BF16,
    U32,
    I32,
    F32,
    F32Z,
    F16X2,
    BF16X2,
    U64,
    I64,
    F64,
    MASK
} Type;

typedef enum { ABSENT, VECTOR, SCALAR, CONSTANT } OperandKind;

enum { SHUFFLED = 16 };

typedef struct {
    uint8_t kind, type;
    uint8_t count;        /* of registers */
    uint8_t shift, width; /* the bits that are meant; width 0 for all */
    bool modified;        /* by a width, or by one of the next five */
    bool sign_extends, absolute, negated;
    bool from_half;  /* a half that is read as a float */
    uint8_t halves;  /* of a pair in a dot product: SHUFFLED, neg_hi, neg_lo, op_sel_hi, op_sel */
    bool keeps_rest; /* of a destination with a width */
    uint16_t reg;
    union {
        uint64_t value;       /* of a constant; 0 for a register */
        const uint32_t *rows; /* of a constant in a Part: its value in every lane */
    };
} Operand;

typedef struct Wave Wave;
typedef struct Instruction Instruction;
typedef struct Lanes Lanes;
typedef void Kernel(const Lanes *lanes);

/* Returns the instruction to run next, or NULL if the wave has ended its turn. */
typedef Instruction *Action(Wave *wave, Instruction *instruction);

/* One operation of the vector unit. Packed and dual instructions have two. */
typedef struct {
    Kernel *kernel;
    unsigned sources;
    Operand result, source[MAX_SOURCES];
} Part;

/* Where DPP takes each lane's first source from. */
typedef struct {
    int8_t from[MAX_LANES]; /* -1 for nowhere */
    uint64_t enabled;
    bool zero_fills, reads_inactive;
} LaneMap;

typedef struct {
    Part part[2];
    uint8_t parts;
    uint8_t sensitive_to; /* the UNUSUAL_ states that change its meaning */
    bool clamps, writes_exec;
    uint16_t carry; /* the scalar register for carries */
    bool carries;
    float scale;
    LaneMap *map;
} VectorForm;

typedef enum { GLOBAL, FLAT, SCRATCH, LDS, BUFFER } Space;
typedef struct AtomicRow AtomicRow;

typedef struct {
    uint8_t space;
    uint8_t bytes;  /* of one access */
    uint8_t pieces; /* 2 for ds_read2 and its like */
    uint8_t type;   /* of an atomic */
    bool is_signed, has_index, adds_lane, system_scope;
    int32_t offset[2];
    Operand address, base, resource, result, data[2];
    const AtomicRow *atomic;
} MemoryForm;

typedef struct {
    uint8_t size, depth, blocks;     /* M and N, K, and the products that are made at once */
    uint8_t element[2], sum;         /* formats of A and B, and of C and D */
    uint8_t broadcast, chosen_block; /* cbsz and abid */
    uint8_t lane_pattern;            /* blgp */
    uint8_t negate_low, negate_high;
    bool high_half, clamps;
    uint8_t index_set;
    Operand result, source[3];
    Operand indices; /* of a sparse A: two bits say where in four each value stands */
} MatrixForm;

typedef enum { UNIT_SCALAR, UNIT_VECTOR, UNIT_MATRIX, UNIT_MEMORY, UNIT_LDS, UNIT_CONTROL } Unit;
enum { UNITS = UNIT_CONTROL + 1 };

/* What an instruction with plain operands does to registers, for telling a hang from a loop. */
typedef enum {
    EFFECT_UNKNOWN, /* any register may matter */
    EFFECT_NONE,
    EFFECT_STEERS,   /* its operands and SCC or VCC decide where the wave goes */
    EFFECT_COMPUTES, /* the first operand and SCC from the others */
    EFFECT_VECTOR,   /* as its VectorForm says */
    EFFECT_MEMORY    /* as its MemoryForm says */
} Effect;

struct Instruction {
    Action *run;
    Instruction *next;
    union {
        struct {
            Operand operand[MAX_OPERANDS];
            union {
                Instruction *target;
                Action *operation; /* of s_and_saveexec and its like */
                const uint32_t *lane_table;
            };
            uint32_t immediate;
        };
        VectorForm vector;
        MemoryForm memory;
        MatrixForm matrix;
    };
    uint8_t unit, effect;
    bool reads_scc, writes_scc;
    uint64_t address;
    Code *code;
    char *text;
};

static inline unsigned type_bits(Type type)
{
    if (type == U8)
        return 8;
    if (type >= U16 && type <= BF16)
        return 16;
    return type >= U64 && type <= F64 ? 64 : 32;
}

static inline unsigned type_rows(Type type)
{
    return type_bits(type) == 64 ? 2 : 1;
}

static inline bool type_is_float(Type type)
{
    return type == F16 || type == F32 || type == F32Z || type == F64;
}
