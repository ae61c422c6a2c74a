/* Loads code objects, which are ELF shared objects. HIP unbundles them and reads their metadata. */
#include "hsa/memory.h"

#include <elf.h>
#include <stdlib.h>

/* From LLVM's AMDGPUUsage. */
enum { RELOCATE_ABS32_LO = 1, RELOCATE_ABS32_HI = 2, RELOCATE_ABS64 = 3, RELOCATE_RELATIVE = 13 };
enum { USES_DYNAMIC_STACK = 1 << 11 };

typedef struct {
    const char *data;
    size_t size;
} File;

typedef struct {
    char *name;
    char *address;
    size_t size;
} Symbol;

typedef struct {
    char *start;
    size_t size;
    Code *code;
} Image;

typedef struct {
    Symbol *symbols;
    size_t symbol_count;
    bool sorted;
    Image *images;
    size_t image_count;
} Executable;

static Executable *executable_of(hsa_executable_t executable)
{
    return (Executable *)executable.handle;
}

/* ---- Symbols ---- */

static void define(Executable *executable, const char *name, void *address, size_t size)
{
    char *copy = memcpy(allocate(strlen(name) + 1), name, strlen(name) + 1);

    GROW(executable->symbols, executable->symbol_count);
    executable->symbols[executable->symbol_count++] = (Symbol){copy, address, size};
    executable->sorted = false;
}

static int by_name(const void *one, const void *other)
{
    return strcmp(((const Symbol *)one)->name, ((const Symbol *)other)->name);
}

static void sort_symbols(Executable *executable)
{
    if (!executable->sorted && executable->symbols)
        qsort(executable->symbols, executable->symbol_count, sizeof(Symbol), by_name);
    executable->sorted = true;
}

static const Symbol *find_symbol(Executable *executable, const char *name)
{
    const Symbol wanted = {.name = (char *)name};

    if (!executable->sorted)
        sort_symbols(executable);
    if (!executable->symbols)
        return NULL;
    return bsearch(&wanted, executable->symbols, executable->symbol_count, sizeof wanted, by_name);
}

hsa_status_t hsa_executable_agent_global_variable_define(hsa_executable_t executable,
                                                         hsa_agent_t agent,
                                                         const char *variable_name, void *address)
{
    (void)agent;
    define(executable_of(executable), variable_name, address, 0);
    return OK;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t executable, const char *symbol_name,
                                               const hsa_agent_t *agent,
                                               hsa_executable_symbol_t *symbol)
{
    (void)agent;
    symbol->handle = (uint64_t)find_symbol(executable_of(executable), symbol_name);
    return symbol->handle ? OK : HSA_STATUS_ERROR_INVALID_SYMBOL_NAME;
}

hsa_status_t hsa_executable_iterate_symbols(
    hsa_executable_t executable,
    hsa_status_t (*callback)(hsa_executable_t, hsa_executable_symbol_t, void *), void *data)
{
    const Executable *ours = executable_of(executable);
    hsa_status_t status = OK;

    for (size_t i = 0; i < ours->symbol_count && status == OK; i++)
        status = callback(executable, (hsa_executable_symbol_t){(uint64_t)&ours->symbols[i]}, data);
    return status;
}

static hsa_status_t kernel_info(const KernelDescriptor *kernel,
                                hsa_executable_symbol_info_t attribute, void *value)
{
    switch (attribute) {
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
        return ANSWER(uint64_t, (uint64_t)kernel);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE:
        return ANSWER(uint32_t, kernel->kernarg_size);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT:
        return ANSWER(uint32_t, 16);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE:
        return ANSWER(uint32_t, kernel->group_size);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE:
        return ANSWER(uint32_t, kernel->private_size);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK:
        return ANSWER(bool, kernel->properties &USES_DYNAMIC_STACK);
    default:
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    }
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t executable_symbol,
                                            hsa_executable_symbol_info_t attribute, void *value)
{
    const Symbol *symbol = (const Symbol *)executable_symbol.handle;
    const char *suffix = strrchr(symbol->name, '.');
    const bool is_kernel = suffix && strcmp(suffix, ".kd") == 0;

    switch (attribute) {
    case HSA_EXECUTABLE_SYMBOL_INFO_TYPE:
        return ANSWER(hsa_symbol_kind_t,
                      is_kernel ? HSA_SYMBOL_KIND_KERNEL : HSA_SYMBOL_KIND_VARIABLE);
    case HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH:
        return ANSWER(uint32_t, strlen(symbol->name));
    case HSA_EXECUTABLE_SYMBOL_INFO_NAME:
        return answer(value, symbol->name, strlen(symbol->name));
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS:
        return ANSWER(uint64_t, (uint64_t)symbol->address);
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE:
        return ANSWER(uint32_t, symbol->size);
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST:
        return ANSWER(bool, false);
    default:
        return is_kernel ? kernel_info((const void *)symbol->address, attribute, value)
                         : HSA_STATUS_ERROR_INVALID_ARGUMENT;
    }
}

/* ---- ELF files ---- */

static bool fits(uint64_t offset, uint64_t size, uint64_t room)
{
    return offset <= room && size <= room - offset;
}

static const Elf64_Ehdr *header_of(File file)
{
    return (const void *)file.data;
}

static const Elf64_Phdr *segment_of(File file, size_t index)
{
    return (const Elf64_Phdr *)(file.data + header_of(file)->e_phoff) + index;
}

static const Elf64_Shdr *section_of(File file, size_t index)
{
    return (const Elf64_Shdr *)(file.data + header_of(file)->e_shoff) + index;
}

/* The bytes that the file takes when loaded, or 0 if its tables point outside it. */
static size_t loaded_size(File file)
{
    const Elf64_Ehdr *header = header_of(file);
    size_t size = 0;

    if (file.size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_machine != EM_AMDGPU ||
        !fits(header->e_phoff, header->e_phnum * sizeof(Elf64_Phdr), file.size) ||
        !fits(header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr), file.size))
        return 0;
    for (size_t i = 0; i < header->e_shnum; i++) {
        const Elf64_Shdr *section = section_of(file, i);

        if (section->sh_link >= header->e_shnum ||
            (section->sh_type != SHT_NOBITS &&
             !fits(section->sh_offset, section->sh_size, file.size)))
            return 0;
    }
    for (size_t i = 0; i < header->e_phnum; i++) {
        const Elf64_Phdr *segment = segment_of(file, i);

        if (segment->p_type != PT_LOAD)
            continue;
        if (!fits(segment->p_offset, segment->p_filesz, file.size) ||
            segment->p_filesz > segment->p_memsz ||
            !fits(segment->p_vaddr, segment->p_memsz, INT64_MAX))
            return 0;
        if (segment->p_vaddr + segment->p_memsz > size)
            size = segment->p_vaddr + segment->p_memsz;
    }
    return size;
}

static const Elf64_Sym *symbol_in(File file, const Elf64_Shdr *table, size_t index)
{
    if (index >= table->sh_size / sizeof(Elf64_Sym))
        return NULL;
    return (const Elf64_Sym *)(file.data + table->sh_offset) + index;
}

static const char *name_in(File file, const Elf64_Shdr *table, const Elf64_Sym *symbol)
{
    const Elf64_Shdr *strings = section_of(file, table->sh_link);
    const char *name = file.data + strings->sh_offset + symbol->st_name;
    bool sound = strings->sh_type == SHT_STRTAB && symbol->st_name < strings->sh_size &&
                 memchr(name, '\0', strings->sh_size - symbol->st_name);

    return sound ? name : "";
}

static void define_objects(Executable *executable, File file, const Elf64_Shdr *table, Image image)
{
    const Elf64_Sym *symbol;

    for (size_t i = 0; (symbol = symbol_in(file, table, i)); i++)
        if (symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT &&
            fits(symbol->st_value, symbol->st_size, image.size))
            define(executable, name_in(file, table, symbol), image.start + symbol->st_value,
                   symbol->st_size);
}

static hsa_status_t relocate(Executable *executable, File file, const Elf64_Shdr *table,
                             const Elf64_Rela *relocation, Image image)
{
    const Elf64_Sym *symbol = symbol_in(file, table, ELF64_R_SYM(relocation->r_info));
    const unsigned type = ELF64_R_TYPE(relocation->r_info);
    const size_t width = type == RELOCATE_ABS32_LO || type == RELOCATE_ABS32_HI ? 4 : 8;
    uint64_t value = relocation->r_addend;

    if (!symbol || !fits(relocation->r_offset, width, image.size))
        return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
    if (type == RELOCATE_RELATIVE) {
        value += (uint64_t)image.start;
    } else if (type > RELOCATE_ABS64) {
        stop(RUN_UNMODELLED, "relocations of type %u are not emulated", type);
    } else if (symbol->st_shndx != SHN_UNDEF) {
        value += (uint64_t)image.start + symbol->st_value;
    } else {
        const Symbol *given = find_symbol(executable, name_in(file, table, symbol));

        if (!given)
            return HSA_STATUS_ERROR_VARIABLE_UNDEFINED;
        value += (uint64_t)given->address;
    }
    value >>= type == RELOCATE_ABS32_HI ? 32 : 0;
    return answer(image.start + relocation->r_offset, &value, width);
}

static hsa_status_t link_image(Executable *executable, File file, Image image)
{
    const size_t section_count = header_of(file)->e_shnum;
    hsa_status_t status = OK;

    for (size_t i = 0; i < section_count; i++)
        if (section_of(file, i)->sh_type == SHT_DYNSYM)
            define_objects(executable, file, section_of(file, i), image);
    for (size_t i = 0; i < section_count; i++) {
        const Elf64_Shdr *section = section_of(file, i);
        const Elf64_Rela *relocations = (const void *)(file.data + section->sh_offset);

        if (section->sh_type != SHT_RELA || !(section->sh_flags & SHF_ALLOC))
            continue;
        for (size_t k = 0; k < section->sh_size / sizeof *relocations && status == OK; k++)
            status = relocate(executable, file, section_of(file, section->sh_link), &relocations[k],
                              image);
    }
    sort_symbols(executable);
    return status;
}

/* ---- Executables ---- */

/* The file is copied, as HIP's may be at any address. */
hsa_status_t hsa_code_object_reader_create_from_memory(const void *code_object, size_t size,
                                                       hsa_code_object_reader_t *code_object_reader)
{
    File *file = allocate(sizeof *file + size);

    *file = (File){memcpy(file + 1, code_object, size), size};
    code_object_reader->handle = (uint64_t)file;
    return OK;
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t code_object_reader)
{
    free((File *)code_object_reader.handle);
    return OK;
}

hsa_status_t
hsa_executable_create_alt(hsa_profile_t profile,
                          hsa_default_float_rounding_mode_t default_float_rounding_mode,
                          const char *options, hsa_executable_t *executable)
{
    (void)profile, (void)default_float_rounding_mode, (void)options;
    executable->handle = (uint64_t)allocate(sizeof(Executable));
    return OK;
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t executable, hsa_agent_t agent,
                                                   hsa_code_object_reader_t code_object_reader,
                                                   const char *options,
                                                   hsa_loaded_code_object_t *loaded_code_object)
{
    Executable *ours = executable_of(executable);
    const File file = *(const File *)code_object_reader.handle;
    /* Scalar loads are widened past the last variable. */
    Image image = {.size = round_up(loaded_size(file), PAGE)};

    (void)options;
    if (!image.size)
        return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
    image.start = allocate_on(agent, MEMORY_DEVICE, image.size);
    if (!image.start)
        return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    for (size_t i = 0; i < header_of(file)->e_phnum; i++) {
        const Elf64_Phdr *segment = segment_of(file, i);

        if (segment->p_type == PT_LOAD)
            memcpy(image.start + segment->p_vaddr, file.data + segment->p_offset,
                   segment->p_filesz);
    }

    hsa_status_t status = link_image(ours, file, image);

    if (status == OK)
        image.code =
            code_open(emulated.target, file.data, file.size, (uint64_t)image.start, image.size);
    GROW(ours->images, ours->image_count);
    ours->images[ours->image_count++] = image;
    if (loaded_code_object)
        loaded_code_object->handle = (uint64_t)image.start;
    return status;
}

hsa_status_t hsa_executable_destroy(hsa_executable_t executable)
{
    Executable *ours = executable_of(executable);

    for (size_t i = 0; i < ours->image_count; i++) {
        if (ours->images[i].code && !emulated.forked)
            code_close(ours->images[i].code);
        hsa_amd_memory_pool_free(ours->images[i].start);
    }
    for (size_t i = 0; i < ours->symbol_count; i++)
        free(ours->symbols[i].name);
    free(ours->symbols);
    free(ours->images);
    free(ours);
    return OK;
}
