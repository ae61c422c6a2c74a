#include "commands/nvcc/archive.h"

#include "base/paths.h"

#include <ar.h>
#include <elf.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static Str map_file(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    void *bytes = MAP_FAILED;

    if (descriptor < 0)
        return str("");
    if (fstat(descriptor, &status) == 0)
        bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    return bytes == MAP_FAILED ? str("") : (Str){bytes, (size_t)status.st_size};
}

/* Copies, because an archive does not align its members. */
static bool read_at(Str bytes, uint64_t offset, void *value, size_t size)
{
    if (offset > bytes.length || size > bytes.length - offset)
        return false;
    memcpy(value, bytes.data + offset, size);
    return true;
}

static bool read_object_header(Str bytes, Elf64_Ehdr *header)
{
    return str_starts_with(bytes, ELFMAG) && read_at(bytes, 0, header, sizeof *header) &&
           header->e_ident[EI_CLASS] == ELFCLASS64 && header->e_type == ET_REL;
}

static bool read_section(Str object, const Elf64_Ehdr *header, uint64_t index, Elf64_Shdr *section)
{
    return read_at(object, header->e_shoff + index * sizeof *section, section, sizeof *section);
}

bool has_section(Str object, const char *pattern)
{
    Elf64_Ehdr header;
    Elf64_Shdr first, names, section;

    if (!read_object_header(object, &header) || !read_section(object, &header, 0, &first))
        return false;

    /* With very many sections, the first holds the numbers that the header has no room for. */
    uint64_t count = header.e_shnum ? header.e_shnum : first.sh_size;
    uint64_t names_index = header.e_shstrndx == SHN_XINDEX ? first.sh_link : header.e_shstrndx;

    if (!read_section(object, &header, names_index, &names))
        return false;
    for (uint64_t i = 0; i < count && read_section(object, &header, i, &section); i++) {
        uint64_t name = names.sh_offset + section.sh_name;

        if (name < object.length && memchr(object.data + name, '\0', object.length - name) &&
            fnmatch(pattern, object.data + name, 0) == 0)
            return true;
    }
    return false;
}

static void add_if_object(Arena *arena, Str bytes, Objects *objects)
{
    Elf64_Ehdr header;

    if (read_object_header(bytes, &header))
        vec_push(arena, objects, bytes);
}

static size_t number_in(Arena *arena, const char *field, size_t size)
{
    return strtoul(str_copy(arena, (Str){field, size}), NULL, 10);
}

/* A thin archive holds paths, from its own folder, in its table of long names. */
static Str map_thin_member(Arena *arena, const char *archive, Str names,
                           const struct ar_hdr *member)
{
    size_t offset = number_in(arena, member->ar_name + 1, sizeof member->ar_name - 1);
    Str rest = str_slice(names, offset < names.length ? offset : names.length, names.length), name;

    if (!str_split(&rest, '\n', &name) || name.length == 0)
        return str("");
    name.length--;
    return map_file(path_join(arena, path_folder(arena, archive), str_copy(arena, name)));
}

static void add_members(Arena *arena, const char *path, Str archive, bool is_thin, Objects *objects)
{
    struct ar_hdr member;
    Str names = str("");

    for (size_t at = SARMAG; read_at(archive, at, &member, sizeof member); at += at % 2) {
        Str name = {member.ar_name, sizeof member.ar_name};
        bool is_table = str_starts_with(name, "/ ") || str_starts_with(name, "//") ||
                        str_starts_with(name, "/SYM64/");
        size_t size = number_in(arena, member.ar_size, sizeof member.ar_size);

        at += sizeof member;
        if (is_thin && !is_table) {
            add_if_object(arena, map_thin_member(arena, path, names, &member), objects);
            continue;
        }
        if (size > archive.length - at)
            return;
        if (str_starts_with(name, "//"))
            names = str_slice(archive, at, at + size);
        add_if_object(arena, str_slice(archive, at, at + size), objects);
        at += size;
    }
}

void add_objects_in(Arena *arena, const char *path, Objects *objects)
{
    Str bytes = map_file(path);
    bool is_thin = str_starts_with(bytes, "!<thin>\n");

    if (is_thin || str_starts_with(bytes, ARMAG))
        add_members(arena, path, bytes, is_thin, objects);
    else
        add_if_object(arena, bytes, objects);
}
