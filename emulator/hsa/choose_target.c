/* Which GPU to emulate. The offload bundles in the program and its libraries name their targets. */
#include "hsa/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char plain_magic[] = "__CLANG_OFFLOAD_BUNDLE__", compressed_magic[] = "CCOB";
static const char gpu_triple[] = "amdgcn-amd-amdhsa--";
static const char default_target[] = "gfx942";

/* A bit for each of `targets`. */
typedef unsigned TargetSet;

typedef struct {
    const char *data;
    size_t size;
} Bytes;

typedef struct {
    TargetSet emulated;
    char names[256]; /* all of them, each after a space */
} Bundled;

typedef struct {
    Bundled program;
    TargetSet in_every_library;
} Survey;

/* The family whose code the GPU runs too, or NULL. */
static const char *generic_name(const Target *target)
{
    static const char *const names[] = {
        [CDNA3] = "gfx9-4-generic", [RDNA3] = "gfx11-generic", [RDNA4] = "gfx12-generic"};

    return names[target->generation];
}

static TargetSet every_target(void)
{
    return (1u << target_count) - 1;
}

/* The id is as --offload-arch takes it: "gfx90a:xnack-". */
static TargetSet targets_that_run(const char *id)
{
    TargetSet set = 0;
    char name[64];

    if (strstr(id, ":xnack+") || strstr(id, ":sramecc-"))
        return 0;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(id, ":,"), id);
    for (size_t i = 0; i < target_count; i++) {
        const char *family = generic_name(&targets[i]);

        if (!strcmp(name, targets[i].name) || (family && !strcmp(name, family)))
            set |= 1u << i;
    }
    return set;
}

/* Takes a little-endian number off the front. Gives 0 at the end of the bytes. */
static uint64_t take(Bytes *bytes, size_t width)
{
    uint64_t number = 0;

    if (width > bytes->size)
        width = bytes->size;
    memcpy(&number, bytes->data, width < sizeof number ? width : sizeof number);
    bytes->data += width;
    bytes->size -= width;
    return number;
}

static bool take_magic(Bytes *bytes, const char *magic)
{
    if (bytes->size < strlen(magic) || memcmp(bytes->data, magic, strlen(magic)) != 0)
        return false;
    take(bytes, strlen(magic));
    return true;
}

/* The layouts are in clang's "Clang Offload Bundler". */
static void read_plain_bundle(Bytes bundle, Bundled *found)
{
    if (!take_magic(&bundle, plain_magic))
        return;
    for (uint64_t count = take(&bundle, 8); count && bundle.size; count--) {
        char entry[128];

        take(&bundle, 16); /* the code's offset and size */
        size_t length = take(&bundle, 8);
        if (length >= sizeof entry || length > bundle.size)
            return;
        snprintf(entry, sizeof entry, "%.*s", (int)length, bundle.data);
        take(&bundle, length);

        const char *triple = strstr(entry, gpu_triple);
        size_t used = strlen(found->names);

        if (triple) {
            found->emulated |= targets_that_run(triple + strlen(gpu_triple));
            snprintf(found->names + used, sizeof found->names - used, " %s",
                     triple + strlen(gpu_triple));
        }
    }
}

/* zstd is there wherever comgr is. */
static void read_compressed_bundle(Bytes bundle, Bundled *found)
{
    enum { ZSTD = 1, HASH_SIZE = 8 };
    const size_t whole = bundle.size;

    if (!take_magic(&bundle, compressed_magic))
        return;

    uint64_t version = take(&bundle, 2), method = take(&bundle, 2);
    size_t width = version >= 3 ? 8 : 4;
    size_t total = version >= 2 ? take(&bundle, width) : whole;
    size_t size = take(&bundle, width);

    take(&bundle, HASH_SIZE);

    void *zstd = method == ZSTD && total <= whole ? dlopen("libzstd.so.1", RTLD_LAZY) : NULL;
    size_t (*decompress)(void *, size_t, const void *, size_t) =
        zstd ? dlsym(zstd, "ZSTD_decompress") : NULL;
    char *plain = decompress ? malloc(size) : NULL;

    if (plain && decompress(plain, size, bundle.data, total - (whole - bundle.size)) == size)
        read_plain_bundle((Bytes){plain, size}, found);
    free(plain);
}

/* The loader has accepted the file, but has not looked at its sections. */
static Bytes fat_binary(Bytes file)
{
    static const char wanted[] = ".hip_fatbin";
    const Elf64_Ehdr *header = (const void *)file.data;

    if (file.size < sizeof *header || header->e_shstrndx >= header->e_shnum ||
        header->e_shoff > file.size ||
        header->e_shnum * sizeof(Elf64_Shdr) > file.size - header->e_shoff)
        return (Bytes){0};

    const Elf64_Shdr *sections = (const void *)(file.data + header->e_shoff);

    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        uint64_t name = sections[header->e_shstrndx].sh_offset + section->sh_name;

        if (name < file.size - sizeof wanted && !memcmp(file.data + name, wanted, sizeof wanted) &&
            section->sh_offset < file.size && section->sh_size <= file.size - section->sh_offset)
            return (Bytes){file.data + section->sh_offset, section->sh_size};
    }
    return (Bytes){0};
}

/* The first bundle speaks for the file. */
static void read_targets(const char *path, Bundled *found)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;

    if (descriptor < 0)
        return;

    size_t size = fstat(descriptor, &status) == 0 ? status.st_size : 0;
    void *file = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;

    close(descriptor);
    if (file == MAP_FAILED)
        return;

    Bytes bundle = fat_binary((Bytes){file, size});

    read_plain_bundle(bundle, found);
    read_compressed_bundle(bundle, found);
    munmap(file, size);
}

static int survey_library(struct dl_phdr_info *library, size_t size, void *argument)
{
    Survey *survey = argument;
    Bundled found = {0};

    (void)size;
    read_targets(library->dlpi_name, &found);
    if (survey->in_every_library & found.emulated)
        survey->in_every_library &= found.emulated;
    return 0;
}

/* The first of the list that is in the set, or NULL. */
static const Target *first_listed(const char *names, TargetSet set)
{
    for (const char *name = names; name; name = strchr(name, ',')) {
        name += *name == ',';

        TargetSet named = targets_that_run(name) & set;

        if (named)
            return &targets[__builtin_ctz(named)];
    }
    return NULL;
}

static const Target *best_in(TargetSet set, const char *names)
{
    const Target *listed = first_listed(names ? names : default_target, set);

    return listed || names || !set ? listed : &targets[__builtin_ctz(set)];
}

const Target *choose_target(const char *names)
{
    Survey survey = {.in_every_library = every_target()};

    read_targets("/proc/self/exe", &survey.program);
    if (!names || strchr(names, ','))
        dl_iterate_phdr(survey_library, &survey);

    TargetSet usable = survey.program.names[0] ? survey.program.emulated : every_target();
    const Target *target = best_in(usable & survey.in_every_library, names);

    if (!target)
        target = best_in(usable, names);
    if (target)
        return target;
    target = first_listed(names, every_target());
    if (!target)
        stop(RUN_UNMODELLED,
             "no GPU that the program has code for is emulated:%s; `cu2hip run --help` lists "
             "those that are",
             survey.program.names);

    char text[512];

    snprintf(text, sizeof text, "the program has no code for %s, only for%s", target->name,
             survey.program.names);
    say("warning", text);
    return target;
}
