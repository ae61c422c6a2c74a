#include "ir/undefined.h"

#include "ir/text.h"

#include <ctype.h>

/* An instruction is replaced by a recipe: lines of IR in which '$' and a letter stand for a part of
 * the original. $R is its result, and $1 to $9 are new values. */
typedef struct {
    Arena *arena;
    Buffer output;
    Instruction instruction;
    size_t serial; /* Of the instruction; it makes the new values' names its own. */
    Str remainder; /* The last one by a small power of two. */
    Str parts['Z' - 'A' + 1];
} Rewriter;

#define PART(letter) parts[(letter) - 'A']

/* $A $O $B, of the integer type $T with $W bits. A count of $W or more shifts every bit out. */
static const char logical_shift[] = "$1 = $O $T $A, $B\n"
                                    "$2 = icmp ult $T $B, $W\n"
                                    "$R = select i1 $2, $T $1, $T 0\n";
static const char arithmetic_shift[] = "$1 = sub $T $W, 1\n"
                                       "$2 = call $T @llvm.umin.$T($T $B, $T $1)\n"
                                       "$R = ashr $T $A, $2\n";

/* A quotient or a remainder by zero has every bit set. NVIDIA divides in 32 bits where 64-bit
 * operands fit, and then sets only those. */
static const char division[] = "$1 = freeze $T $B\n"
                               "$2 = icmp eq $T $1, 0\n"
                               "$3 = select i1 $2, $T 1, $T $1\n"
                               "$4 = $O $T $A, $3\n";
static const char ones_for_zero[] = "$R = select i1 $2, $T -1, $T $4\n";
static const char wide_ones_for_zero[] = "$5 = icmp ult i64 $A, 4294967296\n"
                                         "$6 = select i1 $5, i64 4294967295, i64 -1\n"
                                         "$R = select i1 $2, i64 $6, i64 $4\n";

static const char truth_of_byte[] = "$R = icmp ne i8 $A, 0\n";

/* $A, of the type $F that intrinsics call $S, by $O to $I, and from there to $T. */
static const char saturating_cast[] = "$6 = call $I @llvm.$O.sat.$I.$S($F $A)\n";
static const char cast_as_it_is[] = "$R = bitcast $T $6 to $T\n";
static const char cast_truncated[] = "$R = trunc i32 $6 to $T\n";
static const char cast_with_top_bit_for_nan[] = "$7 = fcmp uno $F $A, $A\n"
                                                "$8 = sub $T $W, 1\n"
                                                "$9 = shl $T 1, $8\n"
                                                "$R = select i1 $7, $T $9, $T $6\n";

/* Each new instruction keeps the original's place in the source. */
static void add_recipe(Rewriter *rewriter, const char *recipe)
{
    Buffer *output = &rewriter->output;

    rewriter->PART('R') = rewriter->instruction.result;
    for (const char *at = recipe; *at; at++) {
        if (at == recipe || at[-1] == '\n')
            buffer_add_text(output, "  ");
        if (*at == '\n')
            add_line(output, rewriter->instruction.attachments);
        else if (*at != '$')
            buffer_add_byte(output, *at);
        else if (isdigit((unsigned char)*++at))
            buffer_format(output, "%%cu2hip.%zu.%c", rewriter->serial, *at);
        else
            buffer_add(output, rewriter->PART(*at));
    }
}

static bool is_integer_type(Str type)
{
    return type.length > 1 && type.data[0] == 'i' && isdigit((unsigned char)type.data[1]);
}

static void set_type(Rewriter *rewriter, Str type)
{
    rewriter->PART('T') = type;
    rewriter->PART('W') = str_slice(type, 1, type.length);
}

static bool is_number(Str value)
{
    return value.length > 0 && (isdigit((unsigned char)value.data[0]) || value.data[0] == '-');
}

/* Reads `i32 %1, %2`. It is not of a vector, and the compiler has made no promise about it. */
static bool read_operands(Rewriter *rewriter)
{
    Str rest = rewriter->instruction.operands, type = take_ir_word(&rest);

    if (!is_integer_type(type))
        return false;
    set_type(rewriter, type);
    rewriter->PART('O') = rewriter->instruction.opcode;
    rewriter->PART('A') = take_ir_word(&rest);
    rewriter->PART('B') = take_ir_word(&rest);
    return rest.length == 0;
}

static bool rewrite_shift(Rewriter *rewriter)
{
    if (!read_operands(rewriter))
        return false;

    Str count = rewriter->PART('B');

    /* Both compilers make a mask of `x << n % 32`. */
    if (str_equal(count, rewriter->remainder))
        return false;
    if (is_number(count) &&
        strtoull(count.data, NULL, 10) < strtoull(rewriter->PART('W').data, NULL, 10))
        return false;
    add_recipe(rewriter, str_is(rewriter->PART('O'), "ashr") ? arithmetic_shift : logical_shift);
    return true;
}

static bool rewrite_division(Rewriter *rewriter)
{
    if (!read_operands(rewriter))
        return false;

    Str divisor = rewriter->PART('B');

    if (str_is(rewriter->PART('O'), "srem") && str_is_one_of(divisor, "2 4 8 16 32"))
        rewriter->remainder = rewriter->instruction.result;
    if (is_number(divisor) && !str_is(divisor, "0"))
        return false;
    add_recipe(rewriter, division);
    add_recipe(rewriter, str_is(rewriter->PART('T'), "i64") ? wide_ones_for_zero : ones_for_zero);
    return true;
}

/* Clang takes the lowest bit of a bool's byte. */
static bool rewrite_truncation(Rewriter *rewriter)
{
    Str operands = rewriter->instruction.operands;

    if (str_starts_with(operands, "nuw "))
        take_ir_word(&operands);
    if (!str_is(take_ir_word(&operands), "i8"))
        return false;
    rewriter->PART('A') = take_ir_word(&operands);
    if (!str_is(operands, "to i1"))
        return false;
    add_recipe(rewriter, truth_of_byte);
    return true;
}

/* It also promises that the byte is 0 or 1. */
static bool rewrite_load(Rewriter *rewriter, Str line)
{
    Str operands = rewriter->instruction.operands;
    Str range = text_after(rewriter->instruction.attachments, ", !range ");

    if (range.length == 0 ||
        (!str_starts_with(operands, "i8,") && !str_starts_with(operands, "volatile i8,")))
        return false;
    buffer_add(&rewriter->output, text_before(line, ", !range "));
    add_line(&rewriter->output, str_slice(range, text_before(range, ",").length, range.length));
    return true;
}

/* NVIDIA's cast saturates to 32 or 64 bits, and then truncates. A NaN gives 0, or the top bit alone
 * if either of those types has 64 bits. Casts of halves saturate to any width, as the intrinsic
 * does. */
static bool rewrite_float_cast(Rewriter *rewriter)
{
    Str call = text_after(rewriter->instruction.operands, " @llvm.");
    Str name = text_before(call, "("), argument = text_before(text_after(call, "("), ")");
    Str types = text_after(name, ".sat."), from = take_ir_word(&argument);
    Str to = text_before(types, ".");

    if (!str_starts_with(name, "fpto") || !str_is_one_of(from, "float double") ||
        !str_is_one_of(to, "i8 i16 i32 i64"))
        return false;
    set_type(rewriter, to);
    rewriter->PART('O') = text_before(name, ".");
    rewriter->PART('F') = from;
    rewriter->PART('S') = text_after(types, ".");
    rewriter->PART('A') = argument;
    rewriter->PART('I') = str_is(to, "i64") ? to : str("i32");
    add_recipe(rewriter, saturating_cast);
    if (str_is_one_of(to, "i8 i16"))
        add_recipe(rewriter, cast_truncated);
    else if (str_is(to, "i32") && str_is(from, "float"))
        add_recipe(rewriter, cast_as_it_is);
    else
        add_recipe(rewriter, cast_with_top_bit_for_nan);
    return true;
}

static bool rewrite_instruction(Rewriter *rewriter, Str line)
{
    if (!read_instruction(line, &rewriter->instruction)) {
        rewriter->remainder = str(""); /* Another function's values have the same names. */
        return false;
    }

    Str opcode = rewriter->instruction.opcode;

    rewriter->serial++;
    if (str_is(opcode, "load"))
        return rewrite_load(rewriter, line);
    if (str_is(opcode, "call"))
        return rewrite_float_cast(rewriter);
    if (str_is(opcode, "trunc"))
        return rewrite_truncation(rewriter);
    if (str_is_one_of(opcode, "shl lshr ashr"))
        return rewrite_shift(rewriter);
    return str_is_one_of(opcode, "udiv sdiv urem srem") && rewrite_division(rewriter);
}

/* nvcc lets a reference be null, so long as nothing is read through it. */
static Str with_nullable_references(Arena *arena, Str line)
{
    if (!str_starts_with(line, "  ") && !str_starts_with(line, "de"))
        return line;
    line = with_replaced(arena, line, " nonnull ", " ");
    return with_replaced(arena, line, " dereferenceable(", " dereferenceable_or_null(");
}

Str define_the_undefined(Arena *arena, Str module)
{
    Rewriter rewriter = {.arena = arena, .output = {.arena = arena}};
    Str line;

    while (str_split(&module, '\n', &line))
        if (!rewrite_instruction(&rewriter, line))
            add_line(&rewriter.output, with_nullable_references(arena, line));
    return buffer_text(&rewriter.output);
}
