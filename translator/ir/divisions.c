#include "ir/divisions.h"

#include "base/map.h"
#include "ir/text.h"

static bool add_division(Buffer *output, const Instruction *division, const Map *never_negative)
{
    Str rest = division->operands, type = take_ir_word(&rest), dividend = take_ir_word(&rest);
    size_t serial = output->length;

    if (!str_is_one_of(division->opcode, "udiv urem") || !str_is(type, "i64") ||
        map_get(never_negative, dividend))
        return false;
    buffer_format(output,
                  "  %%cu2hip.dividend.%zu = freeze i64 %.*s\n"
                  "  %.*s = %.*s i64 %%cu2hip.dividend.%zu, %.*s",
                  serial, STR_ARG(dividend), STR_ARG(division->result), STR_ARG(division->opcode),
                  serial, STR_ARG(rest));
    add_line(output, division->attachments);
    return true;
}

Str hide_signs_of_dividends(Arena *arena, Str module)
{
    Buffer output = {.arena = arena};
    Map never_negative = {0};
    Instruction instruction;
    Str line;

    while (str_split(&module, '\n', &line)) {
        bool is_instruction = read_instruction(line, &instruction);

        if (defined_function(line).length)
            never_negative = (Map){0};
        if (is_instruction && str_is(instruction.opcode, "zext"))
            map_put(arena, &never_negative, instruction.result, &output);
        if (!is_instruction || !add_division(&output, &instruction, &never_negative))
            add_line(&output, line);
    }
    return buffer_text(&output);
}
