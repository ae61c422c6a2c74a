#include "comgr.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* comgr's objects are structs of one 64-bit handle, and its functions return 0 for success. */
typedef uint64_t Handle;
enum { KIND_EXECUTABLE = 8, KIND_BYTES = 9 };

typedef uint64_t Reader(uint64_t from, char *to, uint64_t size, void *context);
typedef void Printer(const char *text, void *context);
typedef void Annotator(uint64_t address, void *context);

#define COMGR_API(X)                                                                               \
    X(create_disassembly_info, const char *, Reader *, Printer *, Annotator *, Handle *)           \
    X(disassemble_instruction, Handle, uint64_t, void *, uint64_t *)                               \
    X(create_data, int, Handle *)                                                                  \
    X(set_data, Handle, size_t, const void *)                                                      \
    X(get_data, Handle, size_t *, char *)                                                          \
    X(release_data, Handle)                                                                        \
    X(create_symbolizer_info, Handle, Printer *, Handle *)                                         \
    X(symbolize, Handle, uint64_t, bool, void *)                                                   \
    X(destroy_symbolizer_info, Handle)                                                             \
    X(demangle_symbol_name, Handle, Handle *)                                                      \
    X(get_data_metadata, Handle, Handle *)                                                         \
    X(metadata_lookup, Handle, const char *, Handle *)                                             \
    X(index_list_metadata, Handle, size_t, Handle *)                                               \
    X(get_metadata_list_size, Handle, size_t *)                                                    \
    X(get_metadata_string, Handle, size_t *, char *)                                               \
    X(destroy_metadata, Handle)

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FIELD(name, ...) int (*name)(__VA_ARGS__);
static struct {
    COMGR_API(FIELD)
} comgr;

/* Prefers the copy that HIP has loaded. */
static bool bind_comgr(void)
{
    static const char *const names[] = {"libamd_comgr.so.3", "libamd_comgr.so.2"};
    static bool bound;
    if (bound)
        return true;
    void *library = NULL;
    for (int attempt = 0; attempt < 4 && !library; attempt++)
        library = dlopen(names[attempt % 2], RTLD_LAZY | (attempt < 2 ? RTLD_NOLOAD : 0));
    bound = library;
#define BIND(name, ...)                                                                            \
    *(void **)&comgr.name = bound ? dlsym(library, "amd_comgr_" #name) : NULL;                     \
    bound = comgr.name;
    COMGR_API(BIND)
    return bound;
}

typedef struct {
    uint64_t end;
    char *text;
    size_t size;
} Request;

static uint64_t read_code(uint64_t from, char *to, uint64_t size, void *context)
{
    const Request *request = context;
    size = size < request->end - from ? size : request->end - from;
    memcpy(to, (const void *)from, size);
    return size;
}

static void keep_instruction(const char *text, void *context)
{
    const Request *request = context;
    snprintf(request->text, request->size, "%s", text + strspn(text, " \t"));
}

static void ignore_address(uint64_t address, void *context)
{
    (void)address;
    (void)context;
}

int disassemble(const Target *target, const void *code, size_t code_size, char *text, size_t size)
{
    static Handle disassemblers[RDNA4 + 1];
    Handle *info = &disassemblers[target->generation];
    if (!*info) {
        /* Without the features, which comgr 2.8 garbles. */
        char isa[64];
        snprintf(isa, sizeof isa, "amdgcn-amd-amdhsa--%s", target->name);
        if (!bind_comgr() ||
            comgr.create_disassembly_info(isa, read_code, keep_instruction, ignore_address, info))
            return -1;
    }
    Request request = {(uint64_t)code + code_size, text, size};
    uint64_t length;
    return comgr.disassemble_instruction(*info, (uint64_t)code, &request, &length) ? 0
                                                                                   : (int)length;
}

static bool make_data(int kind, const void *bytes, size_t size, Handle *data)
{
    if (!bind_comgr() || comgr.create_data(kind, data))
        return false;
    if (comgr.set_data(*data, size, bytes) == 0)
        return true;
    comgr.release_data(*data);
    return false;
}

/* The symbolizer prints lines of "FUNCTION at PLACE". Code of no line in particular has line 0. */
static void keep_places(const char *text, void *context)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        const char *place = memmem(text, length, " at ", strlen(" at "));
        if (place && !memmem(text, length, ":0:", strlen(":0:")))
            fprintf(context, "%.*s\n", (int)(text + length - place) - 4, place + 4);
        text += length + (text[length] == '\n');
    }
}

char *source_places(const void *elf, size_t elf_size, uint64_t address)
{
    Handle data, symbolizer;
    char *places = NULL;
    size_t length = 0;
    if (!make_data(KIND_EXECUTABLE, elf, elf_size, &data))
        return NULL;
    FILE *out = open_memstream(&places, &length);
    if (out && comgr.create_symbolizer_info(data, keep_places, &symbolizer) == 0) {
        for (uint64_t back = 0; back < 64 && ftell(out) == 0; back += 4)
            comgr.symbolize(symbolizer, address - back, true, out);
        comgr.destroy_symbolizer_info(symbolizer);
    }
    if (out)
        fclose(out);
    comgr.release_data(data);
    if (length)
        return places;
    free(places);
    return NULL;
}

/* The caller frees the text. */
static char *metadata_text(Handle map, const char *key)
{
    Handle value;
    size_t size;
    if (comgr.metadata_lookup(map, key, &value))
        return NULL;
    char *text = comgr.get_metadata_string(value, &size, NULL) ? NULL : calloc(1, size + 1);
    if (text)
        comgr.get_metadata_string(value, &size, text);
    comgr.destroy_metadata(value);
    return text;
}

static long find_in_kernels(Handle kernels, const char *kernel, const char *key)
{
    long number = -1;
    size_t count = 0;
    Handle entry;
    comgr.get_metadata_list_size(kernels, &count);
    for (size_t n = 0; n < count && number < 0; n++) {
        if (comgr.index_list_metadata(kernels, n, &entry))
            break;
        char *name = metadata_text(entry, ".name");
        char *value = name && strcmp(name, kernel) == 0 ? metadata_text(entry, key) : NULL;
        if (value)
            number = strtol(value, NULL, 10);
        free(name);
        free(value);
        comgr.destroy_metadata(entry);
    }
    return number;
}

long kernel_metadata(const void *elf, size_t elf_size, const char *kernel, const char *key)
{
    Handle data, root, kernels;
    long number = -1;
    if (!make_data(KIND_EXECUTABLE, elf, elf_size, &data))
        return -1;
    if (comgr.get_data_metadata(data, &root) == 0) {
        if (comgr.metadata_lookup(root, "amdhsa.kernels", &kernels) == 0) {
            number = find_in_kernels(kernels, kernel, key);
            comgr.destroy_metadata(kernels);
        }
        comgr.destroy_metadata(root);
    }
    comgr.release_data(data);
    return number;
}

void demangle(const char *name, char *out, size_t size)
{
    Handle mangled, plain;
    snprintf(out, size, "%s", name);
    if (!make_data(KIND_BYTES, name, strlen(name), &mangled))
        return;
    if (comgr.demangle_symbol_name(mangled, &plain) == 0) {
        size_t length = 0;
        char *text = comgr.get_data(plain, &length, NULL) ? NULL : calloc(1, length + 1);
        if (text && length && comgr.get_data(plain, &length, text) == 0)
            snprintf(out, size, "%s", text);
        free(text);
        comgr.release_data(plain);
    }
    comgr.release_data(mangled);
}
