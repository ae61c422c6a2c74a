/* The parts of the stand-in toolkit that only build systems look at. */
#include "base/cache.h"
#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/toolkit.h"
#include "commands/nvcc/words.h"
#include "tables/templates.h"

#include <sys/utsname.h>

static const char fixed_paths_source[] = "libexec/fixed_paths.c";

static bool write_part(Arena *arena, const Toolkit *toolkit, const char *name, const char *text)
{
    return write_file(path_join(arena, toolkit->root, name), str(text), default_file_mode());
}

static void define_path(Buffer *text, const char *name, const char *path)
{
    buffer_format(text, "#define %s \"", name);
    for (; *path; path++)
        if (strchr("\"\\?\n", *path))
            buffer_format(text, "\\%03o", *path);
        else
            buffer_add_byte(text, *path);
    buffer_add_text(text, "\"\n");
}

/* A program that uses NVRTC finds by this header the compilers that built it. */
static bool write_installation(Arena *arena, const Toolkit *toolkit)
{
    Buffer text = {.arena = arena};

    define_path(&text, "CU2HIP_INSTALLED_TRANSLATOR", driver_path(arena));
    define_path(&text, "CU2HIP_INSTALLED_HIPCC", path_resolve(arena, toolkit->hipcc));
    return write_part(arena, toolkit, "include/cu2hip/installation.h", text.data);
}

/* NVIDIA's packages have the release in these files' names, and distributions' do not. */
static bool write_pkg_config(Arena *arena, const Toolkit *toolkit, const Library *library)
{
    const char *version = presented_version(arena);
    const char *release = format(arena, "%.*s", (int)(strrchr(version, '.') - version), version);
    const char *name = format(arena, "%.*s", (int)strcspn(library->files, " "), library->files);
    const char *text = format(arena,
                              "Name: %s\nDescription: cu2hip's stand-in for NVIDIA's library\n"
                              "Version: %s\nLibs: -L${pcfiledir}/.. -l%s\n"
                              "Cflags: -I${pcfiledir}/../../include\n",
                              name, release, name);

    return write_part(arena, toolkit, format(arena, "lib64/pkgconfig/%s.pc", name), text) &&
           write_part(arena, toolkit, format(arena, "lib64/pkgconfig/%s-%s.pc", name, release),
                      text);
}

static bool write_target_folder(Arena *arena, const Toolkit *toolkit)
{
    struct utsname system;

    uname(&system);
    return write_link(format(arena, "%s/targets/%s-linux", toolkit->root, system.machine), "..");
}

bool write_toolkit_parts(Arena *arena, const Toolkit *toolkit)
{
    const char *versions =
        format(arena, "{\"cuda\": {\"name\": \"CUDA SDK\", \"version\": \"%s\"}}\n",
               presented_version(arena));
    bool done = write_target_folder(arena, toolkit) && write_installation(arena, toolkit) &&
                write_part(arena, toolkit, "version.json", versions);

    for (const Template *file = templates; done && file < templates + templates_count; file++) {
        const char *name = path_below("toolkit", file->path);

        done = !name || write_part(arena, toolkit, name, file->text.data);
    }
    for (const Library *library = libraries; done && library < libraries + libraries_count;
         library++) {
        const char *archive = symbols_archive(arena, toolkit, library);

        done = !archive || (write_file(archive, str(EMPTY_ARCHIVE), default_file_mode()) &&
                            write_pkg_config(arena, toolkit, library));
    }
    return done;
}

const char *fixed_paths_library(Arena *arena, const Toolkit *toolkit)
{
    const Template *source = find_template(path_join(arena, "toolkit", fixed_paths_source));
    const char *path = format(arena, "%s/libexec/preload/libcu2hip-paths-%08x.so", toolkit->root,
                              str_hash(source->text));

    if (is_sealed(arena, path))
        return path;

    const char *draft = scratch_path(arena, path_base(path));
    Strings command = {0};

    add_words(arena, &command, "cc", "-shared", "-fPIC", "-O1", "-D_GNU_SOURCE", "-w",
              path_join(arena, toolkit->root, fixed_paths_source), "-ldl", "-o", draft);
    if (!draft || run_program(arena, &command, (Capture){0}) != 0 ||
        !keep_sealed(arena, draft, path))
        return NULL;
    return path;
}
