#include "ir/casts.h"

#include "base/map.h"
#include "ir/text.h"

#define SATURATING_CASTS                                                                           \
    "fptosi.sat.i32.f32 fptoui.sat.i32.f32 fptosi.sat.i32.f64 fptoui.sat.i32.f64"

/* AMD's instructions that cast to 32 bits saturate by themselves, but the back end spends eleven on
 * the intrinsic. The freeze keeps it from pairing the cast with one that undoes it. */
static bool add_plain_cast(Buffer *output, const Instruction *call)
{
    Str callee = text_after(call->operands, " @llvm."), name = text_before(callee, "(");
    Str argument = text_before(text_after(callee, "("), ")");
    Str type = take_ir_word(&argument);
    size_t serial = output->length;

    if (!str_is_one_of(name, SATURATING_CASTS) || str_contains(argument, " "))
        return false;
    buffer_format(output, "  %%cu2hip.cast.%zu = %.*s %.*s %.*s to i32", serial,
                  STR_ARG(text_before(name, ".")), STR_ARG(type), STR_ARG(argument));
    add_line(output, call->attachments);
    buffer_format(output, "  %.*s = freeze i32 %%cu2hip.cast.%zu\n", STR_ARG(call->result), serial);
    return true;
}

/* The back end makes one instruction of a product and its cast to half, which adds +0 and so loses
 * the sign of -0. Empty assembly between them keeps them apart. */
static bool add_cast_of_product(Buffer *output, const Instruction *cast, const Map *products)
{
    bool is_pair = str_ends_with(cast->operands, " to <2 x half>");
    const char *type = is_pair ? "<2 x float>" : "float";
    Str value = text_before(text_after(cast->operands, is_pair ? "float> " : "float "), " ");
    size_t serial = output->length;

    if (!(is_pair || str_ends_with(cast->operands, " to half")) || !map_get(products, value))
        return false;
    buffer_format(
        output,
        "  %%cu2hip.cast.%zu = call %s asm \"\", \"=v,0\"(%s %.*s) nounwind memory(none)\n"
        "  %.*s = fptrunc %s %%cu2hip.cast.%zu to %s",
        serial, type, type, STR_ARG(value), STR_ARG(cast->result), type, serial,
        is_pair ? "<2 x half>" : "half");
    add_line(output, cast->attachments);
    return true;
}

static bool may_hold_product(const Instruction *instruction, const Map *products)
{
    Str rest = instruction->operands;

    while (str_is_one_of(instruction->opcode, "insertelement extractelement shufflevector fneg") &&
           rest.length)
        if (map_get(products, take_ir_word(&rest)))
            return true;
    return str_is(instruction->opcode, "fmul");
}

static bool mend_instruction(Buffer *output, const Instruction *instruction, Map *products)
{
    if (may_hold_product(instruction, products))
        map_put(output->arena, products, instruction->result, products);
    if (str_is(instruction->opcode, "fptrunc"))
        return add_cast_of_product(output, instruction, products);
    return add_plain_cast(output, instruction);
}

Str mend_casts(Arena *arena, Str module)
{
    Buffer output = {.arena = arena};
    Map products = {0};
    Instruction instruction;
    Str line;

    while (str_split(&module, '\n', &line)) {
        if (defined_function(line).length)
            products = (Map){0};
        if (!read_instruction(line, &instruction) || !instruction.result.length ||
            !mend_instruction(&output, &instruction, &products))
            add_line(&output, line);
    }
    return buffer_text(&output);
}
