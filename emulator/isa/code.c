#include "code.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

typedef struct Block {
    struct Block *next;
    size_t used;
    _Alignas(64) uint8_t bytes[32768];
} Block;

typedef struct Constant {
    Row rows[2];
    struct Constant *next;
} Constant;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static Code *open_codes;

void lock_code(void)
{
    pthread_mutex_lock(&lock);
}

void unlock_code(void)
{
    pthread_mutex_unlock(&lock);
}

Code *code_open(const Target *target, const void *elf, size_t elf_size, uint64_t base,
                uint64_t size)
{
    Code *code = allocate_zeroed(sizeof *code);
    *code = (Code){target, allocate_zeroed(elf_size), elf_size, base, size, .next = NULL};
    memcpy(code->elf, elf, elf_size);
    code->instructions = allocate_zeroed((size / 4 + 1) * sizeof *code->instructions);
    lock_code();
    code->next = open_codes;
    open_codes = code;
    unlock_code();
    return code;
}

void code_close(Code *code)
{
    lock_code();
    Code **link = &open_codes;
    while (*link != code)
        link = &(*link)->next;
    *link = code->next;
    unlock_code();
    for (Block *block = code->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free((void *)code->instructions);
    free(code->elf);
    free(code);
}

void *code_allocate(Code *code, size_t bytes)
{
    bytes = (bytes + 63) & ~(size_t)63;
    if (!code->blocks || code->blocks->used + bytes > sizeof code->blocks->bytes) {
        Block *block = allocate_aligned(sizeof *block);
        *block = (Block){.next = code->blocks};
        code->blocks = block;
    }
    code->blocks->used += bytes;
    return code->blocks->bytes + code->blocks->used - bytes;
}

const uint32_t *code_constant(Code *code, Row rows[2])
{
    Constant **bucket = &code->constants[((rows[0][0] ^ rows[1][0]) * 0x9e3779b1U) >> 24];
    for (const Constant *known = *bucket; known; known = known->next)
        if (memcmp(known->rows, rows, sizeof known->rows) == 0)
            return known->rows[0];
    Constant *constant = code_allocate(code, sizeof *constant);
    memcpy(constant->rows, rows, sizeof constant->rows);
    constant->next = *bucket;
    *bucket = constant;
    return constant->rows[0];
}

static bool holds(const Code *code, uint64_t address)
{
    return address - code->base < code->size && address % 4 == 0;
}

Instruction *instruction_at(Code *likely, uint64_t address)
{
    Code *code = likely && holds(likely, address) ? likely : NULL;
    Instruction *found = code ? code->instructions[(address - code->base) / 4] : NULL;
    if (found)
        return found;
    lock_code();
    for (Code *other = open_codes; other && !code; other = other->next)
        code = holds(other, address) ? other : NULL;
    found = code ? code->instructions[(address - code->base) / 4] : NULL;
    if (code && !found) {
        found = code_allocate(code, sizeof *found);
        found->run = decode_and_run;
        found->address = address;
        found->code = code;
        code->instructions[(address - code->base) / 4] = found;
    }
    unlock_code();
    return found;
}

static bool is_within(const Code *code, uint64_t offset, uint64_t size)
{
    return offset <= code->elf_size && size <= code->elf_size - offset;
}

static const char *function_in(const Code *code, const Elf64_Shdr *table, const Elf64_Shdr *names,
                               uint64_t offset)
{
    if (!is_within(code, table->sh_offset, table->sh_size) ||
        !is_within(code, names->sh_offset, names->sh_size))
        return NULL;
    const Elf64_Sym *symbol = (const Elf64_Sym *)(code->elf + table->sh_offset);
    for (size_t left = table->sh_size / sizeof *symbol; left; left--, symbol++) {
        /* Assembly that was written by hand may give a function no size. */
        bool covers = offset == symbol->st_value || offset - symbol->st_value < symbol->st_size;
        if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && covers &&
            symbol->st_name < names->sh_size)
            return (const char *)code->elf + names->sh_offset + symbol->st_name;
    }
    return NULL;
}

const char *function_at(const Code *code, uint64_t address)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)code->elf;
    if (!is_within(code, header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr)))
        return "?";
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(code->elf + header->e_shoff);
    const char *name = NULL;
    for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum && !name; table++)
        if ((table->sh_type == SHT_SYMTAB || table->sh_type == SHT_DYNSYM) &&
            table->sh_link < header->e_shnum)
            name = function_in(code, table, &sections[table->sh_link], address - code->base);
    return name ? name : "?";
}
