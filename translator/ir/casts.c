#include "ir/casts.h"

#include "ir/text.h"

#define SATURATING_CASTS                                                                           \
    "fptosi.sat.i32.f32 fptoui.sat.i32.f32 fptosi.sat.i32.f64 fptoui.sat.i32.f64"

bool has_saturating_casts(Str module)
{
    return str_contains(module, "i.sat.i32.f");
}

/* The freeze keeps the back end from pairing the cast with one that undoes it. */
static bool add_plain_cast(Buffer *output, Str line)
{
    Instruction call;

    if (!read_instruction(line, &call) || !call.result.length)
        return false;

    Str callee = text_after(call.operands, " @llvm."), name = text_before(callee, "(");
    Str argument = text_before(text_after(callee, "("), ")");
    Str type = take_ir_word(&argument);
    size_t serial = output->length;

    if (!str_is_one_of(name, SATURATING_CASTS) || str_contains(argument, " "))
        return false;
    buffer_format(output, "  %%cu2hip.cast.%zu = %.*s %.*s %.*s to i32", serial,
                  STR_ARG(text_before(name, ".")), STR_ARG(type), STR_ARG(argument));
    add_line(output, call.attachments);
    buffer_format(output, "  %.*s = freeze i32 %%cu2hip.cast.%zu\n", STR_ARG(call.result), serial);
    return true;
}

Str leave_saturation_to_hardware(Arena *arena, Str module)
{
    Buffer output = {.arena = arena};
    Str line;

    if (!has_saturating_casts(module))
        return module;
    while (str_split(&module, '\n', &line))
        if (!add_plain_cast(&output, line))
            add_line(&output, line);
    return buffer_text(&output);
}
