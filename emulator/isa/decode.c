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

/* The top bits of the vector registers in a VOP1, VOP2 or VOPC encoding, in the operands' order.
 * Returns how many there are. */
static unsigned top_register_bits(uint64_t encoding, uint64_t bits[3])
{
    enum { VOPC = 0x3e, VOP1 = 0x3f, DPP8 = 0xe9, DPP8_ALL = 0xea, DPP16 = 0xfa };
    unsigned opcode = encoding >> 25 & 0x3f, source = encoding & 0x1ff, count = 0;
    if (opcode != VOPC)
        bits[count++] = 1 << 24;
    if (source == DPP8 || source == DPP8_ALL || source == DPP16)
        bits[count++] = UINT64_C(1) << 39;
    else if (source >= 256)
        bits[count++] = 1 << 7;
    if (opcode != VOP1)
        bits[count++] = 1 << 16;
    return count;
}

/* For 16-bit operands on RDNA, those bits mean the high half, which LLVM 19's disassembler
 * refuses. It gets the instruction without the bits; `hidden` says of which registers. */
static int read_text(const Instruction *instruction, char line[MAX_TEXT], unsigned *hidden)
{
    const Code *code = instruction->code;
    size_t left = code->base + code->size - instruction->address;
    int size = disassemble(code->target, (const void *)instruction->address, left, line, MAX_TEXT);
    uint64_t encoding = 0, bits[3];
    memcpy(&encoding, (const void *)instruction->address, left < 8 ? left : 8);
    if ((size != 0 && !strstr(line, "_Lo128")) || code->target->generation < RDNA3 ||
        encoding >> 31 & 1)
        return size;
    for (unsigned n = top_register_bits(encoding, bits); n-- > 0;) {
        *hidden |= (encoding & bits[n] ? 1U : 0U) << n;
        encoding &= ~bits[n];
    }
    return disassemble(code->target, &encoding, sizeof encoding, line, MAX_TEXT);
}

/* A disassembler remarks on registers that the compilers of other releases do use, such as M0 for
 * the result of v_readfirstlane. */
static void drop_register_remarks(char *line)
{
    char *start, *end;
    while ((start = strstr(line, "/*Invalid register")) && (end = strstr(start, "*/")))
        memmove(start, end + 2, strlen(end + 2) + 1);
}

static Action *prepare(Instruction *instruction, unsigned hidden)
{
    static Family *const families[] = {prepare_control, prepare_cross_lane, prepare_matrix,
                                       prepare_scalar,  prepare_vector,     prepare_memory};
    const char *line = instruction->text, *pair = strstr(line, " :: ");
    Text text = {instruction->code->target, (const uint32_t *)instruction->address, .second = NULL};
    Text second = text;
    if (!text_parse(&text, line, pair ? (size_t)(pair - line) : strlen(line)))
        return run_unmodelled;
    for (Argument *argument = text.argument; argument < text.argument + text.arguments;
         argument++) {
        if (argument->operand.kind == VECTOR) {
            argument->operand.reg += hidden & 1 ? 128 : 0;
            hidden >>= 1;
        }
    }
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
        unsigned hidden = 0;
        int size = read_text(instruction, line, &hidden);
        drop_register_remarks(line);
        instruction->text = memcpy(code_allocate(code, strlen(line) + 1), line, strlen(line) + 1);
        if (size > 0)
            instruction->next = instruction_at(code, instruction->address + size);
        bool is_valid = instruction->next && !is_among(line, "v_illegal s_code_end");
        Action *run = size < 0   ? run_without_comgr
                      : is_valid ? prepare(instruction, hidden)
                                 : run_invalid;
        __atomic_store_n(&instruction->run, run, __ATOMIC_RELEASE);
    }
    unlock_code();
}

Instruction *decode_and_run(Wave *wave, Instruction *instruction)
{
    decode(instruction);
    return instruction->run(wave, instruction);
}
