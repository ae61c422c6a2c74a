#include "survey/library_style.h"

#include "lex/declarations.h"

#include <ctype.h>

/* NCCL is not among them, since RCCL keeps its names. */
static const char *const prefixes[] = {
    "cu",        "cuda",      "cublas",      "cufft",   "curand",    "cusolver", "cusparse",
    "nvrtc",     "CU_",       "CUDA_ERROR_", "CUBLAS_", "CUBLASLT_", "CUFFT_",   "CURAND_",
    "CUSOLVER_", "CUSPARSE_", "NVRTC_",      "nvml",    "NVML_",
};

static bool has_library_style(Str name)
{
    if (name.length < 4 || !strchr("cCnN", name.data[0]))
        return false;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        size_t length = strlen(prefixes[i]);

        if (name.length > length + 1 && memcmp(name.data, prefixes[i], length) == 0 &&
            isupper((unsigned char)name.data[length]))
            return true;
    }
    return false;
}

static bool is_unlisted(const Source *source, TokenId id)
{
    const Token *token = token_at(source, id);

    return token->kind == TOKEN_IDENTIFIER && has_library_style(token->text) &&
           !first_name_row(token->text, token->hash);
}

bool is_unlisted_library_name(const Source *source, TokenId id)
{
    return is_unlisted(source, id) && !token_at(source, id)->directive &&
           !token_is_one_of(source, previous_token(source, id), ". -> :: goto") &&
           !token_is(source, next_token(source, id), "::");
}

/* A whole argument may be what a macro declares. */
static bool may_declare(const Source *source, TokenId id)
{
    TokenId before = previous_token(source, id), after = next_token(source, id);

    if (token_is_one_of(source, before, "( ,") && token_is_one_of(source, after, ") ,") &&
        !function_around(source, id))
        return true;
    if (token_is_one_of(source, before, "& && *") && token_is_one_of(source, after, ", ) [ ;") &&
        !token_is_one_of(source, previous_token(source, before), "( , = return"))
        return true;
    return token_is(source, after, "=") ||
           (token_is(source, after, ":") && token_is_one_of(source, before, "; { }")) ||
           token_is_one_of(source, before, "class typename struct using namespace") ||
           is_surely_declared(source, id);
}

void note_styled_names(ProjectFile *file, const Source *source)
{
    for (TokenId id = 1; id < source->tokens.count; id++)
        if (is_unlisted(source, id) && may_declare(source, id))
            vec_push(&file->arena, &file->styled_names,
                     str_copy(&file->arena, token_text(source, id)));
}
