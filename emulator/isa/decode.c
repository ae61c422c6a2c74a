/* Turns machine code into an Instruction when a wave first reaches it. */
#include "code.h"
#include "comgr.h"
#include "text.h"

#include <string.h>

static Instruction *run_unmodelled(Wave *wave, Instruction *instruction)
{
    if (starts_with(instruction->text, "image_"))
        halt(wave, instruction, -1, RUN_UNMODELLED, "images and textures are not modelled");
    halt(wave, instruction, -1, RUN_UNMODELLED, "the instruction `%s` is not modelled",
         instruction->text);
}

static Instruction *run_invalid(Wave *wave, Instruction *instruction)
{
    halt(wave, instruction, -1, RUN_FAULTED, "the word %#010x is no instruction of %s",
         *(const uint32_t *)instruction->address, instruction->code->target->name);
}

static Instruction *run_without_comgr(Wave *wave, Instruction *instruction)
{
    halt(wave, instruction, -1, RUN_UNMODELLED,
         "no libamd_comgr that can disassemble %s was found; install ROCm 6.4 or later",
         instruction->code->target->name);
}

static bool took_all_modifiers(const Text *text)
{
    for (unsigned n = 0; n < text->modifiers; n++)
        if (!text->modifier[n].taken)
            return false;
    return !text->second || took_all_modifiers(text->second);
}

static Action *prepare(Instruction *instruction)
{
    static Family *const families[] = {prepare_control, prepare_cross_lane, prepare_matrix,
                                       prepare_scalar,  prepare_vector,     prepare_memory};
    const char *line = instruction->text, *pair = strstr(line, " :: ");
    Text text = {instruction->code->target, (const uint32_t *)instruction->address, .second = NULL};
    Text second = text;
    if (!text_parse(&text, line, pair ? (size_t)(pair - line) : strlen(line)))
        return run_unmodelled;
    if (pair) {
        pair += strlen(" :: ");
        text.second = &second;
        if (!text_parse(&second, pair, strlen(pair)))
            return run_unmodelled;
    }
    for (size_t n = 0; n < COUNT(families); n++) {
        Action *run = families[n](&text, instruction);
        if (run)
            return took_all_modifiers(&text) ? run : run_unmodelled;
        memset(&instruction->vector, 0, sizeof instruction->vector);
    }
    return run_unmodelled;
}

void decode(Instruction *instruction)
{
    lock_code();
    if (instruction->run == decode_and_run) {
        Code *code = instruction->code;
        char line[MAX_TEXT] = "";
        int size = disassemble(code->target, instruction->address, code->base + code->size, line,
                               sizeof line);
        instruction->text = memcpy(code_allocate(code, strlen(line) + 1), line, strlen(line) + 1);
        if (size > 0)
            instruction->next = instruction_at(code, instruction->address + size);
        bool is_valid = instruction->next && !is_among(line, "v_illegal s_code_end");
        Action *run = size < 0 ? run_without_comgr : is_valid ? prepare(instruction) : run_invalid;
        __atomic_store_n(&instruction->run, run, __ATOMIC_RELEASE);
    }
    unlock_code();
}

Instruction *decode_and_run(Wave *wave, Instruction *instruction)
{
    decode(instruction);
    return instruction->run(wave, instruction);
}
