/* The tokens of C and C++, before any preprocessing. Every byte belongs to one. */
#include "lex/token.h"

/* The cursor stands after the delimiter and its '('. An open raw string runs to the limit. */
static const char *raw_string_end(const char *start, const char *cursor, const char *limit)
{
    const char *delimiter = (const char *)memchr(start, '"', (size_t)(cursor - start)) + 1;
    size_t length = (size_t)(cursor - 1 - delimiter);

    for (; (size_t)(limit - cursor) >= length + 2; cursor++)
        if (*cursor == ')' && cursor[length + 1] == '"' && !memcmp(cursor + 1, delimiter, length))
            return cursor + length + 2;
    return limit;
}

static const char *block_comment_end(const char *cursor, const char *limit)
{
    const char *end = memmem(cursor, (size_t)(limit - cursor), "*/", 2);

    return end ? end + 2 : limit;
}

TokenKind lex_token(const char **cursor, const char *limit)
{
    const char *start = *cursor, *at = start, *marker;

#define FOUND(kind) return *cursor = at, kind

    /*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:define:YYLIMIT = limit;
    re2c:yyfill:enable = 0;
    re2c:eof = 0;

    line_end = "\r\n" | [\r\n];
    splice = "\\" [ \t]* line_end;
    byte_order_mark = "\xef\xbb\xbf";
    letter = [a-zA-Z_$\x80-\xee\xf0-\xff] | "\xef" [\x80-\xba\xbc-\xff];
    digit = [0-9];
    identifier = letter (splice* (letter | digit))*;
    number = "."? digit (splice* (letter | digit | "." | [eEpP] [+-] | "'" (letter | digit)))*;
    encoding = "u8" | [uUL];
    escape = "\\" [^\r\n] | splice;

    $                                              { FOUND(TOKEN_END); }
    ([ \t\v\f] | splice | byte_order_mark)+        { FOUND(TOKEN_SPACE); }
    line_end                                       { FOUND(TOKEN_NEWLINE); }
    "/" splice* "/" ([^\r\n] | splice)*            { FOUND(TOKEN_COMMENT); }
    "/" splice* "*"                                { at = block_comment_end(at, limit);
                                                     FOUND(TOKEN_COMMENT); }
    encoding? "R\"" [^ ()\\\t\r\n]{0,16} "("       { at = raw_string_end(start, at, limit);
                                                     FOUND(TOKEN_STRING); }
    encoding? ["] ([^"\\\r\n] | escape)* ["]       { FOUND(TOKEN_STRING); }
    encoding? ['] ([^'\\\r\n] | escape)+ [']       { FOUND(TOKEN_CHARACTER); }
    identifier                                     { FOUND(TOKEN_IDENTIFIER); }
    number                                         { FOUND(TOKEN_NUMBER); }

    "<<<" | ">>>" | "<<=" | ">>=" | "<=>" | "->*" | "..." | "::" | "->" | "##" | ".*" |
    "%:" | "%:%:" | "<%" | "%>" | "<:" | ":>" | "++" | "--" |
    "<<" | ">>" | "&&" | "||" | [-+*/%&|^<>=!] "=" |
    [-+*/%&|^<>=!~?:;,.#()[\]{}]                   { FOUND(TOKEN_PUNCTUATOR); }

    "<" / "::"                                     { FOUND(TOKEN_PUNCTUATOR); }

    *                                              { FOUND(TOKEN_OTHER); }
    */
}
