#include "survey/foreign_headers.h"

#include "base/files.h"
#include "base/paths.h"

static const char *const foreign_marks[] = {
    "crt/host_config.h", "../crt/host_config.h",  "hip/hip_runtime.h", "stdio.h",
    "Python.h",          "c10/cuda/CUDAStream.h", "torch/types.h",
};

static const struct {
    const char *folder, *mark;
} cccl_parts[] = {
    {"cub/", "cub/util_type.cuh"},
    {"thrust/", "thrust/version.h"},
    {"cuda/", "cuda/std/type_traits"},
    {"nv/", "nv/target"},
};

bool is_foreign_folder(Arena *arena, const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(foreign_marks); i++)
        if (is_regular_file(path_join(arena, folder, foreign_marks[i])))
            return true;
    return false;
}

bool holds_copy_of_cccl(Arena *arena, const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(cccl_parts); i++)
        if (is_regular_file(path_join(arena, folder, cccl_parts[i].mark)))
            return true;
    return false;
}

static const char *mark_for(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(cccl_parts); i++)
        if (str_starts_with(str(name), cccl_parts[i].folder))
            return cccl_parts[i].mark;
    return NULL;
}

bool is_in_cccl(const char *name)
{
    return mark_for(name);
}

const char *name_in_cccl(Arena *arena, const char *folder, const char *name)
{
    for (const char *rest = name; strchr(rest, '/'); rest = strchr(rest, '/') + 1) {
        const char *mark = mark_for(rest);

        if (mark && is_regular_file(path_join(arena, folder, name)) &&
            is_regular_file(
                path_join(arena, folder, format(arena, "%.*s%s", (int)(rest - name), name, mark))))
            return rest;
    }
    return NULL;
}
