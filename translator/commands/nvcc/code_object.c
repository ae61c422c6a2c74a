/* The metadata is MessagePack: a map for each kernel, whose keys LLVM writes in sorted order. */
#include "commands/nvcc/code_object.h"

#include "base/files.h"
#include "commands/nvcc/process.h"
#include "ir/text.h"
#include "tables/templates.h"

enum { SHORT_TEXT = 0xa0, TEXT_8 = 0xd9, NUMBER_8 = 0xcc };

static unsigned take_bytes(Str *rest, size_t count)
{
    unsigned value = 0;

    for (; count > 0 && rest->length > 0; count--) {
        value = value << 8 | (unsigned char)rest->data[0];
        *rest = str_slice(*rest, 1, rest->length);
    }
    return value;
}

/* Moves past the next such key. Nothing is left if there is none. */
static void seek(Str *rest, const char *key)
{
    char packed[32] = {(char)(SHORT_TEXT + strlen(key))};

    memcpy(packed + 1, key, strlen(key) + 1);

    const char *found = memmem(rest->data, rest->length, packed, strlen(packed));
    size_t start = found ? (size_t)(found - rest->data) + strlen(packed) : rest->length;

    *rest = str_slice(*rest, start, rest->length);
}

static unsigned number_of(Str *rest, const char *key)
{
    seek(rest, key);

    unsigned tag = take_bytes(rest, 1);

    return tag < NUMBER_8 ? tag : take_bytes(rest, 1u << ((tag - NUMBER_8) & 3));
}

static Str text_of(Str *rest, const char *key)
{
    seek(rest, key);

    unsigned tag = take_bytes(rest, 1);
    size_t length = tag < TEXT_8 ? tag & 31 : take_bytes(rest, 1u << ((tag - TEXT_8) & 3));

    return str_slice(*rest, 0, length < rest->length ? length : rest->length);
}

KernelUsages read_kernel_usages(Arena *arena, Str object)
{
    KernelUsages usages = {0};

    seek(&object, "amdhsa.kernels");
    while (true) {
        KernelUsage usage;

        usage.shared_bytes = number_of(&object, ".group_segment_fixed_size");
        usage.name = text_of(&object, ".name");
        usage.stack_bytes = number_of(&object, ".private_segment_fixed_size");
        usage.scalar_registers = number_of(&object, ".sgpr_count");
        usage.vector_registers = number_of(&object, ".vgpr_count");
        usage.spilled_registers = number_of(&object, ".vgpr_spill_count");
        if (object.length == 0)
            return usages;
        vec_push(arena, &usages, usage);
    }
}

void describe_usage(Buffer *text, const KernelUsage *usage, const char *architecture)
{
    buffer_format(text, "ptxas info    : Compiling entry function '%.*s' for '%s'\n",
                  STR_ARG(usage->name), architecture);
    buffer_format(text, "ptxas info    : Function properties for %.*s\n", STR_ARG(usage->name));
    buffer_format(text, "    %u bytes stack frame, %u bytes spill stores\n", usage->stack_bytes,
                  4 * usage->spilled_registers);
    buffer_format(text, "ptxas info    : Used %u registers, %u scalar registers, %u bytes smem\n",
                  usage->vector_registers, usage->scalar_registers, usage->shared_bytes);
}

bool write_code_as_text(Arena *arena, const char *path)
{
    enum { BYTES_IN_LINE = 40 };
    Str reader = find_template("cu2hip/api/code_as_text.h")->text, code;
    Buffer text = {.arena = arena};

    if (!is_regular_file(path))
        return true;
    if (!read_file(arena, path, &code))
        return false;
    buffer_add(&text, text_before(text_after(reader, "#define CU2HIP_CODE_HEADING \""), "\""));
    for (size_t at = 0; at < code.length; at++)
        buffer_format(&text, at % BYTES_IN_LINE ? "%02x" : "\n%02x", (unsigned char)code.data[at]);
    buffer_add_byte(&text, '\n');
    return write_output(path, buffer_text(&text), "w");
}
