/* What an installation holds besides the program, for those who have only the program. */
#include "base/cache.h"
#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/nvcc.h"
#include "commands/nvcc/target.h"
#include "tables/templates.h"

static const char *const program_names[] = {
    "bin/cu2hip",
    "bin/cu2hip-nvcc",
    "libexec/cu2hip/hipify-perl",
    "libexec/cu2hip/hipify-clang",
};

const char *glue_folder(Arena *arena)
{
    const char *cache = user_cache_folder(arena), *program = driver_path(arena);

    if (!cache)
        return NULL;

    const char *root = format(arena, "%s/glue-%08x", cache, str_hash(str(program)));
    bool done = true;

    for (size_t i = 0; done && i < COUNT_OF(program_names); i++)
        done = write_link(path_join(arena, root, program_names[i]), program);
    for (const Template *file = templates; done && file < templates + templates_count; file++) {
        const char *name = path_below("glue", file->path);

        if (name)
            done = write_file(path_join(arena, root, name), file->text, default_file_mode());
    }
    return done ? root : NULL;
}
