/* Preprocessing tokens, as the lexer finds them in every #if branch and macro body. */
#pragma once

#include "base/text.h"

typedef enum {
    TOKEN_END,
    TOKEN_IDENTIFIER, /* Keywords too. */
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_CHARACTER,
    TOKEN_PUNCTUATOR, /* "<<<" and ">>>" are one each; ">>" may close two templates. */
    TOKEN_OTHER,      /* A stray byte. */
    TOKEN_SPACE,      /* These three stand between the tokens of a Source, not among them. */
    TOKEN_NEWLINE,
    TOKEN_COMMENT,
} TokenKind;

/* Lexes the token that starts at `cursor`, before `limit`, and moves the cursor past it.
 * A NUL must stand at `limit`. */
TokenKind lex_token(const char **cursor, const char *limit);

/* The text without its spliced line ends. */
Str without_splices(Arena *arena, Str text);

/* Reads an integer literal in any base, with any suffix and digit separators. */
bool integer_literal_value(Str literal, uint64_t *value);

/* Adds the bytes that a string literal, raw or not, stands for. */
void add_string_literal_value(Buffer *buffer, Str literal);
