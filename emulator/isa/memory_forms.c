/* Reads the names and operands of memory instructions, which each generation spells anew. */
#include "memory.h"

#include <stdlib.h>
#include <string.h>

/* Finds a word such as u8 or b128 in a name. Returns its letter, or 0. */
static char typed_word(const char *name, unsigned *bits)
{
    for (const char *at = name; (at = strchr(at, '_')); at++) {
        if (at[1] && strchr("buif", at[1]) && at[2] >= '1' && at[2] <= '9') {
            *bits = strtoul(at + 2, NULL, 10);
            return at[1];
        }
    }
    return 0;
}

static void read_width(const char *name, MemoryForm *form, const Operand *registers)
{
    unsigned bits = strstr(name, "byte") ? 8 : strstr(name, "short") ? 16 : 32 * registers->count;
    form->is_signed =
        typed_word(name, &bits) == 'i' || strstr(name, "_sbyte") || strstr(name, "_sshort");
    form->bytes = bits / 8;
}

/* With SRAM ECC, which the CDNA targets have, a d16 load clears the other half. */
static void read_half(const Text *text, Operand *operand)
{
    if (!strstr(text->name, "_d16"))
        return;
    operand->width = 16;
    operand->shift = strstr(text->name, "_hi") ? 16 : 0;
    operand->keeps_rest = text->target->generation >= RDNA3;
}

/* Returns whether an atomic is to return the old value. */
static bool take_cache_policy(Text *text, MemoryForm *form)
{
    static const char *const ignored[] = {"slc", "dlc", "nt", "scc", "nv"};
    for (size_t n = 0; n < COUNT(ignored); n++)
        take_flag(text, ignored[n]);
    const char *scope = take_word(text, "scope"), *hint = take_word(text, "th");
    form->system_scope = take_flag(text, "sc1") || (scope && strcmp(scope, "SCOPE_SYS") == 0);
    bool returns = take_flag(text, "glc");
    returns |= take_flag(text, "sc0");
    return returns || (hint && (strstr(hint, "RETURN") || strstr(hint, "_RT")));
}

static void take_offsets(Text *text, MemoryForm *form)
{
    if (form->pieces == 1) {
        form->offset[0] = take_number(text, "offset", 0);
        return;
    }
    int step =
        form->bytes * (strstr(text->name, "st64") || strstr(text->name, "stride64") ? 64 : 1);
    form->offset[0] = step * take_number(text, "offset0", 0);
    form->offset[1] = step * take_number(text, "offset1", 0);
}

static Action *prepare_scalar_memory(Text *text, MemoryForm *form)
{
    bool stores = starts_with(text->name, "s_store_");
    form->space = starts_with(text->name, "s_buffer_load_") ? BUFFER : GLOBAL;
    if (!stores && form->space != BUFFER && !starts_with(text->name, "s_load_"))
        return NULL;
    *(stores ? form->data : &form->result) = as_result(text->argument, U32);
    form->base = text->argument[1].operand;
    form->address = text->argument[2].operand;
    read_width(text->name + strlen("s_buffer") * (form->space == BUFFER), form,
               &text->argument->operand);
    take_offsets(text, form);
    return stores ? run_scalar_store : run_scalar_load;
}

/* `operation` is what follows "atomic_" or "ds_", such as smin_x2 or add_rtn_f32. */
static bool read_atomic(const char *operation, MemoryForm *form, unsigned *operands)
{
    char name[64];
    snprintf(name, sizeof name, "%s", operation);
    remove_part(name, "_rtn");
    unsigned bits = remove_part(name, "_x2") ? 64 : 32;
    char letter = typed_word(name, &bits);
    bool is_bfloat = remove_part(name, "_bf16");
    if (letter)
        *strrchr(name, '_') = '\0';
    if (is_among(name, "smin smax umin umax")) {
        letter = *name == 's' ? 'i' : 'u';
        memmove(name, name + 1, strlen(name));
    }
    if (remove_part(name, "pk_"))
        form->type = is_bfloat ? BF16X2 : F16X2;
    else if (bits == 64)
        form->type = letter == 'f' ? F64 : letter == 'i' ? I64 : U64;
    else
        form->type = letter == 'f' ? F32 : letter == 'i' ? I32 : U32;
    form->bytes = type_bits(form->type) / 8;
    form->atomic = find_atomic(name, operands);
    return form->atomic;
}

/* The result comes first, if there is one; a buffer's data always does. */
static void bind_operands(const Text *text, MemoryForm *form, bool has_result, unsigned data)
{
    const Argument *next = text->argument;
    if (has_result)
        form->result = next->operand;
    if (form->space == BUFFER && data)
        form->data[0] = next->operand;
    next += has_result || (form->space == BUFFER && data);
    if (!form->adds_lane || form->space == SCRATCH)
        form->address = next++->operand;
    if (form->space == BUFFER)
        form->resource = next++->operand;
    for (unsigned n = 0; n < data && form->space != BUFFER; n++)
        form->data[n] = next++->operand;
    if (next < text->argument + text->arguments)
        form->base = next->operand;
}

static Action *prepare_atomic(Text *text, MemoryForm *form, const char *operation, bool returns)
{
    unsigned operands;
    if (!read_atomic(operation, form, &operands))
        return NULL;
    bool in_lds = form->space == LDS;
    if (form->space != BUFFER)
        returns = in_lds ? strstr(operation, "_rtn") != NULL
                         : text->arguments == (form->space == FLAT ? 3 : 4);
    bind_operands(text, form, returns, in_lds ? operands : 1);
    form->result.count = returns ? form->bytes / 4 : 0;
    form->data[0].count = form->bytes / 4;
    if (!in_lds && operands == 2) {
        form->data[1] = form->data[0];
        form->data[1].reg += form->data[0].count;
    }
    take_offsets(text, form);
    return run_atomic;
}

static Action *prepare_transfer(Text *text, MemoryForm *form, const char *operation, bool loads)
{
    static const Operand one_word = {.count = 1};
    bool to_lds = take_flag(text, "lds") || strstr(operation, "_lds_");
    if (strstr(operation, "format") || strstr(operation, "_tr_") || strstr(operation, "_block") ||
        (to_lds && !loads))
        return NULL;
    if (strstr(operation, "2addr") || starts_with(operation, "read2") ||
        starts_with(operation, "write2"))
        form->pieces = 2;
    form->adds_lane = strstr(operation, "addtid");
    if (form->adds_lane && form->space == LDS)
        form->base = (Operand){.kind = SCALAR, .reg = M0, .count = 1};
    bind_operands(text, form, loads && !to_lds, loads ? 0 : form->pieces);
    Operand *registers = loads ? &form->result : form->data;
    read_width(operation, form, to_lds ? &one_word : registers);
    read_half(text, registers);
    take_offsets(text, form);
    return to_lds ? run_load_to_lds : loads ? run_load : run_store;
}

static Action *prepare_form(Text *text, MemoryForm *form)
{
    static const char *const prefixes[] = {[GLOBAL] = "global_",
                                           [FLAT] = "flat_",
                                           [SCRATCH] = "scratch_",
                                           [LDS] = "ds_",
                                           [BUFFER] = "buffer_"};
    *form = (MemoryForm){.pieces = 1, .base.reg = ZERO};
    bool returns = take_cache_policy(text, form);
    if (starts_with(text->name, "s_"))
        return prepare_scalar_memory(text, form);
    while (form->space < COUNT(prefixes) && !starts_with(text->name, prefixes[form->space]))
        form->space++;
    if (form->space == COUNT(prefixes))
        return NULL;
    const char *operation = text->name + strlen(prefixes[form->space]);
    form->has_index = take_flag(text, "idxen");
    take_flag(text, "offen");
    if (is_among(operation, "append consume")) {
        form->result = text->argument->operand;
        if (text->target->generation <= CDNA3)
            form->base = (Operand){.kind = SCALAR, .reg = M0, .count = 1};
        take_offsets(text, form);
        return *operation == 'a' ? run_append : run_consume;
    }
    bool loads = starts_with(operation, "load_") || starts_with(operation, "read");
    if (loads || starts_with(operation, "store_") || starts_with(operation, "write"))
        return prepare_transfer(text, form, operation, loads);
    if (starts_with(operation, "atomic_"))
        operation += strlen("atomic_");
    return prepare_atomic(text, form, operation, returns);
}

Action *prepare_memory(Text *text, Instruction *instruction)
{
    Action *run = prepare_form(text, &instruction->memory);
    instruction->unit = instruction->memory.space == LDS ? UNIT_LDS : UNIT_MEMORY;
    instruction->effect = EFFECT_MEMORY;
    return run;
}
