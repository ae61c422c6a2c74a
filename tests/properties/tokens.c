/* Prints standard input again, token by token, and fails where the structure that the lexer has
 * found contradicts itself. */
#include "base/files.h"
#include "lex/source.h"

#include <stdio.h>

static bool is_all_trivia(const char *cursor, const char *end, const char *limit)
{
    while (cursor < end)
        if (lex_token(&cursor, limit) < TOKEN_SPACE)
            return false;
    return cursor == end;
}

static bool spell(const Source *source)
{
    const char *bytes = source->bytes.data, *limit = bytes + source->bytes.length;
    uint32_t offset = 0;

    /* The token after the last one is the end of the file. */
    for (TokenId id = 1; id <= source->tokens.count; id++) {
        const Token *token = token_at(source, id);

        if (token->start < offset || !is_all_trivia(bytes + offset, bytes + token->start, limit))
            return complain("token %u does not follow the one before", id);
        if (token->partner && !token->branch && !token_at(source, token->partner)->partner)
            return complain("bracket %u has a partner that has none", id);
        fwrite(bytes + offset, 1, token->end - offset, stdout);
        offset = token->end;
    }
    return true;
}

int main(void)
{
    Arena arena = {0};
    Str bytes;
    bool holds = read_file(&arena, "-", &bytes) && spell(lex_source(&arena, bytes));

    arena_free(&arena);
    return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
