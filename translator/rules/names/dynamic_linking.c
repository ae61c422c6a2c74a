/* Code that reaches NVIDIA's libraries through the dynamic linker. It compiles after translation,
 * and then finds nothing, or talks to another GPU than the rest of the program. */
#include "rules/rules.h"

static bool names_nvidia_library(Str literal)
{
    static const char *const files[] = {
        "libcuda.so",     "libcudart.so", "libcublas.so", "libcublasLt.so",
        "libcufft.so",    "libcurand.so", "libnvrtc.so",  "libcusparse.so",
        "libcusolver.so", "libnccl.so",   "libcudnn.so",  "libnvidia-ml.so",
    };

    /* With a space it is more likely a message than a path. */
    for (size_t i = 0; i < COUNT_OF(files) && !str_contains(literal, " "); i++) {
        if (str_contains(literal, files[i]))
            return true;
    }
    return false;
}

/* dlsym(RTLD_NEXT, ...), as code that intercepts a function calls it. */
static bool intercepts_cuda(Unit *unit, TokenId next)
{
    const Source *source = unit->source;
    const TokenId name = next_token(source, next_token(source, next));
    const Str text = token_text(source, name);

    if (token_at(source, name)->kind == TOKEN_STRING)
        return text.length > 2 && find_name_row(str_slice(text, 1, text.length - 1));
    for (TokenId id = 1; id < source->tokens.count; id++) {
        const NameRow *row = is_identifier(source, id) ? cuda_name_at(unit, id) : NULL;

        if (row && str_is_one_of(str(row->table), "runtime driver"))
            return true;
    }
    return false;
}

void check_dynamic_linking(Unit *unit)
{
    const Source *source = unit->source;
    const Report finding = {.id = DIAG_DYNAMIC_LINKING};

    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);

        if (token->kind == TOKEN_STRING && names_nvidia_library(token->text))
            report(unit, id, finding, "this names a library of NVIDIA's, which ROCm does not have");
        else if (str_is(token->text, "RTLD_NEXT") && intercepts_cuda(unit, id))
            report(unit, id, finding, "CUDA's functions cannot be intercepted by name on AMD");
    }
}
