/* The disk cache. An entry holds its whole key, so a collision of names is only a miss. It appears
 * by rename() and carries checksums, so processes need no lock and a damaged entry is compiled
 * anew. */
#include "compile/compile.h"
#include "compile/prelude.h"
#include "hash.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FORMAT "cu2hip kernel cache 1"

/* An entry is the key and then each part, every one after such a heading. */
typedef struct {
    uint64_t size;
    uint64_t checksum;
} Heading;

static bool find_folder(char *folder)
{
    const char *chosen = secure_getenv("CU2HIP_KERNEL_CACHE");
    const char *caches = secure_getenv("XDG_CACHE_HOME");
    const char *home = secure_getenv("HOME");

    if (chosen && *chosen)
        snprintf(folder, PATH_MAX, "%s", chosen);
    else if (caches && *caches)
        snprintf(folder, PATH_MAX, "%s/cu2hip/kernels", caches);
    else if (home && *home)
        snprintf(folder, PATH_MAX, "%s/.cache/cu2hip/kernels", home);
    else
        return false;
    return strcmp(folder, "off") != 0;
}

static void add_to_key(FILE *key, const char *kind, const char *text)
{
    fprintf(key, "%s %zu %s\n", kind, strlen(text), text);
}

static void write_key(const Job *job, FILE *key)
{
    static const char *const compiler_variables[] = {"HIPRTC_COMPILE_OPTIONS_APPEND",
                                                     "HIPRTC_LINK_OPTIONS_APPEND",
                                                     "CU2HIP_TRANSLATOR",
                                                     "CU2HIP_HIPCC",
                                                     "CU2HIP_OPTIONS",
                                                     "CU2HIP_MAP"};

    add_to_key(key, FORMAT, prelude_digest);
    add_to_key(key, "compiler", job->compiler->identity);
    add_to_key(key, "translator", job->translator_identity);
    for (size_t i = 0; i < COUNT_OF(compiler_variables); i++) {
        const char *value = getenv(compiler_variables[i]);

        add_to_key(key, "variable", value ? value : "");
    }
    for (size_t i = 0; i < job->flags.count; i++)
        add_to_key(key, "flag", job->flags.items[i]);
    for (const char *const *name = job->options.names; name && *name; name++)
        add_to_key(key, "name", *name);
    for (size_t i = 0; i < job->own_header_count; i++) {
        add_to_key(key, "header", job->header_names[i]);
        add_to_key(key, "text", job->header_texts[i]);
    }
    add_to_key(key, "source", job->source);
}

bool cache_locate(const Job *job, CacheEntry *entry)
{
    char folder[PATH_MAX];
    FILE *key = find_folder(folder) ? open_memstream(&entry->key.data, &entry->key.size) : NULL;

    if (!key)
        return false;
    write_key(job, key);
    if (fclose(key) != 0)
        return false;
    int length = snprintf(entry->path, sizeof entry->path, "%s/%016" PRIx64, folder,
                          hash_bytes(entry->key.data, entry->key.size));
    return (size_t)length < sizeof entry->path;
}

static bool read_section(FILE *file, size_t file_size, Bytes *section)
{
    Heading heading;

    if (fread(&heading, sizeof heading, 1, file) != 1 || heading.size > file_size)
        return false;
    section->data = calloc(heading.size + 1, 1);
    section->size = heading.size;
    return section->data && fread(section->data, 1, section->size, file) == section->size &&
           hash_bytes(section->data, section->size) == heading.checksum;
}

static bool read_entry(FILE *file, const Bytes *wanted, Bytes *parts)
{
    struct stat status;
    Bytes key = {0};

    /* An entry is code that we will run, so another user's is not trusted. */
    if (fstat(fileno(file), &status) != 0 || status.st_uid != geteuid())
        return false;
    bool is_good = read_section(file, (size_t)status.st_size, &key) && key.size == wanted->size &&
                   !memcmp(key.data, wanted->data, key.size);
    free(key.data);
    for (int part = 0; is_good && part < PART_COUNT; part++)
        is_good = read_section(file, (size_t)status.st_size, &parts[part]);
    return is_good;
}

bool cache_load(const CacheEntry *entry, cu2hip_program *program)
{
    FILE *file = fopen(entry->path, "rbe");

    if (!file)
        return false;
    bool is_hit = read_entry(file, &entry->key, program->parts);
    fclose(file);
    for (int part = 0; !is_hit && part < PART_COUNT; part++) {
        free(program->parts[part].data);
        program->parts[part] = (Bytes){0};
    }
    return is_hit;
}

static void make_parent_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static bool write_section(int file, const Bytes *section)
{
    Heading heading = {section->size, hash_bytes(section->data, section->size)};

    return write(file, &heading, sizeof heading) == sizeof heading &&
           (!section->size || write(file, section->data, section->size) == (ssize_t)section->size);
}

void cache_store(const CacheEntry *entry, const cu2hip_program *program)
{
    char draft[sizeof entry->path + sizeof ".XXXXXX"];

    snprintf(draft, sizeof draft, "%s.XXXXXX", entry->path);
    make_parent_folders(draft);
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return;
    bool is_written = write_section(file, &entry->key);
    for (int part = 0; is_written && part < PART_COUNT; part++)
        is_written = write_section(file, &program->parts[part]);
    if (close(file) != 0 || !is_written || rename(draft, entry->path) != 0)
        unlink(draft);
}
