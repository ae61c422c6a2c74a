/* Splits the text of an asm statement into PTX's tokens ("Syntax" in the PTX manual). */
#include "rules/ptx/syntax.h"

#include <ctype.h>

typedef struct {
    Str text;
    size_t at;
} Cursor;

/* NUL past the end. */
static char peek(const Cursor *cursor, size_t ahead)
{
    return cursor->at + ahead < cursor->text.length ? cursor->text.data[cursor->at + ahead] : 0;
}

static Str rest_of(const Cursor *cursor)
{
    return str_slice(cursor->text, cursor->at, cursor->text.length);
}

static bool is_digit(char byte)
{
    return isdigit((unsigned char)byte);
}

bool is_ptx_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$';
}

static void skip_past(Cursor *cursor, const char *end)
{
    while (cursor->at < cursor->text.length && !str_starts_with(rest_of(cursor), end))
        cursor->at++;
    if (cursor->at < cursor->text.length)
        cursor->at += strlen(end);
}

static void skip_blanks(Cursor *cursor)
{
    for (;;) {
        if (isspace((unsigned char)peek(cursor, 0))) {
            cursor->at++;
        } else if (str_starts_with(rest_of(cursor), "//")) {
            skip_past(cursor, "\n");
        } else if (str_starts_with(rest_of(cursor), "/*")) {
            cursor->at += 2;
            skip_past(cursor, "*/");
        } else {
            return;
        }
    }
}

static Str take_while(Cursor *cursor, bool (*belongs)(char))
{
    size_t start = cursor->at;

    while (belongs(peek(cursor, 0)))
        cursor->at++;
    return str_slice(cursor->text, start, cursor->at);
}

static Str take_modifier(Cursor *cursor)
{
    size_t start = ++cursor->at;

    take_while(cursor, is_ptx_word_byte);
    while (str_starts_with(rest_of(cursor), "::")) {
        cursor->at += 2;
        take_while(cursor, is_ptx_word_byte);
    }
    return str_slice(cursor->text, start, cursor->at);
}

static Str take_number(Cursor *cursor)
{
    size_t start = cursor->at;
    bool is_hexadecimal = peek(cursor, 1) && strchr("xXfFdD", peek(cursor, 1));

    while (is_ptx_word_byte(peek(cursor, 0)) || peek(cursor, 0) == '.') {
        bool has_signed_exponent = !is_hexadecimal &&
                                   tolower((unsigned char)peek(cursor, 0)) == 'e' &&
                                   (peek(cursor, 1) == '-' || peek(cursor, 1) == '+');

        cursor->at += has_signed_exponent ? 2 : 1;
    }
    return str_slice(cursor->text, start, cursor->at);
}

/* Starts at the '%'. */
static PtxToken take_asm_operand(Cursor *cursor)
{
    bool is_named = peek(cursor, 1) == '[';

    cursor->at += is_named ? 2 : 1;

    Str text = take_while(cursor, is_named ? is_ptx_word_byte : is_digit);

    cursor->at += is_named && peek(cursor, 0) == ']';
    return (PtxToken){PTX_ASM_OPERAND, text};
}

static PtxToken take_token(Cursor *cursor)
{
    size_t start = cursor->at;
    char first = peek(cursor, 0), second = peek(cursor, 1);
    bool follows_word = start > 0 && is_ptx_word_byte(cursor->text.data[start - 1]);
    PtxTokenKind kind = PTX_SYMBOL;

    if (first == '%' && (is_digit(second) || second == '['))
        return take_asm_operand(cursor);
    if (is_digit(first) || (first == '.' && is_digit(second) && !follows_word))
        return (PtxToken){PTX_NUMBER, take_number(cursor)};
    if (first == '.' && is_ptx_word_byte(second))
        return (PtxToken){PTX_DOT_WORD, take_modifier(cursor)};
    cursor->at++;
    if (is_ptx_word_byte(first) || (first == '%' && is_ptx_word_byte(second))) {
        kind = PTX_NAME;
        take_while(cursor, is_ptx_word_byte);
    } else if (first == '"') {
        kind = PTX_STRING;
        skip_past(cursor, "\"");
    } else if (second && str_is_one_of(str_slice(cursor->text, start, start + 2),
                                       "<< >> <= >= == != && ||")) {
        cursor->at++;
    }
    return (PtxToken){kind, str_slice(cursor->text, start, cursor->at)};
}

PtxTokens lex_ptx(Arena *arena, Str text)
{
    Cursor cursor = {text, 0};
    PtxTokens tokens = {0};

    for (skip_blanks(&cursor); cursor.at < text.length; skip_blanks(&cursor))
        vec_push(arena, &tokens, take_token(&cursor));
    vec_push(arena, &tokens, (PtxToken){PTX_END, str("")});
    return tokens;
}
