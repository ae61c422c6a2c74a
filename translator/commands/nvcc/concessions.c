#include "commands/nvcc/concessions.h"

#include "ir/text.h"

/* `missing 'typename' prior to dependent type name 'Map<int>::view'` */
static void note_member_types(Arena *arena, Str messages, Strings *types)
{
    static const char complaint[] = "missing 'typename' prior to dependent type name '";

    for (Str rest = text_after(messages, complaint); rest.length;
         rest = text_after(rest, complaint)) {
        Str name = text_before(rest, "'");

        while (str_contains(name, "::"))
            name = text_after(name, "::");
        strings_add_once(arena, types, str_copy(arena, name));
    }
}

bool concede_in_translation(Build *build, Ending ending, Str messages)
{
    Settings *settings = &build->settings;
    size_t known = settings->member_types.count;

    note_member_types(build->arena, messages, &settings->member_types);
    if (settings->member_types.count > known)
        return true;
    if (ending != FAILED_ON_HOST || settings->discards_kernels_on_host)
        return false;
    settings->discards_kernels_on_host = true;
    return true;
}

/* nvcc reads a template's body only when it is used, so unused ones may hold errors. Clang can do
 * so too, but then also sees what is declared after the template. So that is the last choice.
 * It never delays a constexpr function, in which C++23 allows what nvcc overlooks. */
const char *concession_flag(Str messages)
{
    return str_contains(messages, "in a constexpr function before C++23")
               ? "-std=gnu++23"
               : "-fdelayed-template-parsing";
}

void forget_concessions(Build *build)
{
    build->settings.member_types = (Strings){0};
    build->settings.discards_kernels_on_host = false;
}
