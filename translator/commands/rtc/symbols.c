/* The object is one that the linker has just made, so its tables are taken to be sound. */
#include "commands/rtc/symbols.h"

#include <elf.h>

typedef struct {
    const Elf64_Sym *symbols;
    const Elf64_Rela *relocations;
    size_t symbol_count, relocation_count;
    const char *names;
} Tables;

static Tables read_tables(Str object)
{
    const Elf64_Ehdr *file = (const void *)object.data;
    const Elf64_Shdr *sections = (const void *)(object.data + file->e_shoff);
    Tables tables = {0};

    for (const Elf64_Shdr *section = sections; section < sections + file->e_shnum; section++) {
        const void *contents = object.data + section->sh_offset;

        if (section->sh_type == SHT_DYNSYM) {
            tables.symbols = contents;
            tables.symbol_count = section->sh_size / sizeof *tables.symbols;
            tables.names = object.data + sections[section->sh_link].sh_offset;
        } else if (section->sh_type == SHT_RELA) {
            tables.relocations = contents;
            tables.relocation_count = section->sh_size / sizeof *tables.relocations;
        }
    }
    return tables;
}

static const Elf64_Rela *relocation_of(const Tables *tables, const char *pointer)
{
    for (size_t i = 0; i < tables->symbol_count; i++) {
        if (strcmp(tables->names + tables->symbols[i].st_name, pointer) != 0)
            continue;
        for (size_t at = 0; at < tables->relocation_count; at++)
            if (tables->relocations[at].r_offset == tables->symbols[i].st_value)
                return &tables->relocations[at];
    }
    return NULL;
}

const char *symbol_behind(Str object, const char *pointer)
{
    if (object.length < sizeof(Elf64_Ehdr) || !str_starts_with(object, ELFMAG))
        return NULL;

    Tables tables = read_tables(object);
    const Elf64_Rela *relocation = relocation_of(&tables, pointer);
    size_t named = relocation ? ELF64_R_SYM(relocation->r_info) : 0;

    /* The linker turns a reference to a protected symbol into its address. */
    for (size_t i = 1; relocation && i < tables.symbol_count; i++)
        if (named ? i == named : tables.symbols[i].st_value == (Elf64_Addr)relocation->r_addend)
            return tables.names + tables.symbols[i].st_name;
    return NULL;
}
