#include "ir/text.h"

Str text_before(Str text, const char *end)
{
    const char *found = memmem(text.data, text.length, end, strlen(end));

    return found ? (Str){text.data, (size_t)(found - text.data)} : text;
}

Str text_after(Str text, const char *start)
{
    size_t offset = text_before(text, start).length + strlen(start);

    return str_slice(text, offset < text.length ? offset : text.length, text.length);
}

Str take_ir_word(Str *text)
{
    Str word = text_before(*text, " ");

    *text = text_after(*text, " ");
    word.length -= str_ends_with(word, ",");
    return word;
}

bool read_instruction(Str line, Instruction *instruction)
{
    if (!str_starts_with(line, "  ") || str_starts_with(line, "   "))
        return false;

    Str rest = str_slice(line, 2, line.length);

    *instruction = (Instruction){.result = str("")};
    if (str_starts_with(rest, "%")) {
        instruction->result = text_before(rest, " = ");
        rest = text_after(rest, " = ");
    }
    instruction->opcode = take_ir_word(&rest);
    instruction->operands = text_before(rest, ", !");
    instruction->attachments = str_slice(rest, instruction->operands.length, rest.length);
    return true;
}

Str defined_function(Str line)
{
    return str_starts_with(line, "define ") ? text_before(text_after(line, " @"), "(") : str("");
}

bool defines_kernel(Str line)
{
    return str_starts_with(line, "define ") && str_contains(line, " amdgpu_kernel ");
}

void add_line(Buffer *buffer, Str line)
{
    buffer_add(buffer, line);
    buffer_add_byte(buffer, '\n');
}

Str with_replaced(Arena *arena, Str text, const char *old, const char *new)
{
    Buffer result = {.arena = arena};

    if (!str_contains(text, old))
        return text;
    for (; str_contains(text, old); text = text_after(text, old)) {
        buffer_add(&result, text_before(text, old));
        buffer_add_text(&result, new);
    }
    buffer_add(&result, text);
    return buffer_text(&result);
}
