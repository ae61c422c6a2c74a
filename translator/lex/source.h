/* One file as tokens, with the structure that tokens alone can show: directives, #if branches,
 * matching brackets and scopes. */
#pragma once

#include "lex/token.h"

/* An index into Source.tokens. Token 0 is an empty TOKEN_END that stands for "none", so the
 * result of any step or search can be looked at without a test. */
typedef uint32_t TokenId;
#define NO_TOKEN ((TokenId)0)

/* Tokens `first` to `last`, both included. Empty where `first` is NO_TOKEN. */
typedef struct {
    TokenId first, last;
} Span;
typedef VEC(Span) Spans;

typedef struct {
    Str text;            /* Without splices. */
    uint32_t start, end; /* Byte offsets. */
    uint32_t hash;       /* Of an identifier. */
    TokenId partner;     /* Of ( ) [ ] { }: the matching bracket. */
    uint32_t directive;  /* An index into Source.directives; 0 in ordinary code. */
    uint32_t branch;     /* An index into Source.branches; 0 outside every #if. */
    uint32_t scope;      /* An index into Source.scopes; 0 at file level. */
    TokenKind kind;
} Token;

typedef enum {
    DIRECTIVE_OTHER,
    DIRECTIVE_IF,   /* Also #ifdef and #ifndef. */
    DIRECTIVE_ELSE, /* Also #elif and its kin. */
    DIRECTIVE_ENDIF,
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_PRAGMA,
    DIRECTIVE_ERROR, /* Also #warning: the rest of the line is prose. */
} DirectiveKind;

typedef struct {
    DirectiveKind kind;
    Span span;    /* From the '#'. Its word is token `first + 1`, its operand starts at `+ 2`. */
    TokenId body; /* Of #define: the first token after the name and parameters, if any. */
    uint32_t end; /* The offset after its line end. */
} Directive;

/* One arm of an #if. */
typedef struct {
    uint32_t parent;
    uint32_t previous;  /* The arm before it in the same #if, or 0. */
    uint32_t directive; /* The line that opens it. */
} Branch;

typedef enum {
    SCOPE_FILE,
    SCOPE_LINKAGE, /* extern "C" */
    SCOPE_NAMESPACE,
    SCOPE_CLASS,
    SCOPE_ENUM,
    SCOPE_FUNCTION,
    SCOPE_BLOCK, /* Any braces within a function, lambdas' included, and initialisers. */
} ScopeKind;

/* A pair of braces, in ordinary code or in a macro's body. */
typedef struct {
    ScopeKind kind;
    uint32_t parent;
    TokenId head; /* The first token of the declaration or statement that the braces belong to. */
    TokenId name; /* Of a namespace, class, enum or function. */
    TokenId open; /* The closing brace is its partner. */
    /* What the head of the function or lambda around says. */
    bool is_kernel, is_device, is_host;
} Scope;

/* Words that take parentheses in a declaration's head without being what it declares. */
#define ATTRIBUTE_WORDS                                                                            \
    "__attribute__ __launch_bounds__ __cluster_dims__ __maxnreg__ __align__ __declspec alignas "   \
    "decltype noexcept throw requires __builtin_align__ _Pragma cu2hip_launch_bounds "             \
    "cu2hip_maxnreg CU2HIP_PREFERRED"

enum { MAX_NESTING = 1000, LONGEST_HEAD = 2000 };

typedef struct {
    Str bytes;
    const char *line_end; /* "\n", "\r\n" or "\r": the file's first. */
    VEC(Token) tokens;
    VEC(Directive) directives;
    VEC(Branch) branches;
    VEC(Scope) scopes;
    VEC(uint32_t) line_starts;
    VEC(Str) ignore_comments; /* The comments that hold "cu2hip:". */
    TokenId too_deep;         /* Where brackets or #ifs first nest beyond MAX_NESTING. */
} Source;

/* A NUL must follow the bytes. */
Source *lex_source(Arena *arena, Str bytes);

/* Execution spaces, as bits. A kernel is on the device too. */
enum { ON_HOST = 1, ON_DEVICE = 2, AS_KERNEL = 4 };
unsigned spaces_of_word(Str word);

/* Tells the spaces that the use of a macro stands for. */
typedef struct {
    unsigned (*read)(void *context, const Source *source, TokenId name);
    void *context;
} SpaceMacros;

/* The last steps of lex_source(), which knows no macros. The second may be repeated with them. */
void find_scopes(Arena *arena, Source *source);
void find_spaces(Source *source, const SpaceMacros *macros);

static inline const Token *token_at(const Source *source, TokenId id)
{
    return &source->tokens.items[id];
}

static inline Str token_text(const Source *source, TokenId id)
{
    return token_at(source, id)->text;
}

static inline bool token_is(const Source *source, TokenId id, const char *text)
{
    return str_is(token_text(source, id), text);
}

static inline bool token_is_one_of(const Source *source, TokenId id, const char *words)
{
    return str_is_one_of(token_text(source, id), words);
}

static inline bool is_identifier(const Source *source, TokenId id)
{
    return token_at(source, id)->kind == TOKEN_IDENTIFIER;
}

static inline TokenId partner_of(const Source *source, TokenId id)
{
    return token_at(source, id)->partner;
}

/* A token of ordinary code has directive 0, of kind DIRECTIVE_OTHER. */
static inline const Directive *directive_of(const Source *source, TokenId id)
{
    return &source->directives.items[token_at(source, id)->directive];
}

static inline const Scope *scope_of(const Source *source, TokenId id)
{
    return &source->scopes.items[token_at(source, id)->scope];
}

/* Steps stay within a directive, or within a macro's body. In ordinary code they pass over
 * directives. */
TokenId next_token(const Source *source, TokenId id);
TokenId previous_token(const Source *source, TokenId id);

/* As next_token(), but passes over a whole bracket that opens at `id`. */
TokenId next_outer_token(const Source *source, TokenId id);

/* As previous_token(), but passes over a whole bracket that closes at `id`. */
TokenId previous_outer_token(const Source *source, TokenId id);

/* The first token outside directives; past the last token if there is none. */
TokenId first_code_token(const Source *source);

bool in_macro_body(const Source *source, TokenId id);

enum { LONGEST_STATEMENT = 300 }; /* In steps; a walk gives up there. */

/* The unmatched opening bracket, the ';' or the '}' that comes before the token's statement. */
TokenId boundary_before(const Source *source, TokenId id);
TokenId statement_start(const Source *source, TokenId id);

/* Where the statement that goes on at `id` ends: its ';', or the end of its body. */
TokenId statement_end(const Source *source, TokenId id);

/* Whether the token is a parameter of the macro whose #define holds it. */
bool is_macro_parameter(const Source *source, TokenId id);

/* Whether `inner` is `outer` or lies in it. */
bool branch_is_within(const Source *source, uint32_t inner, uint32_t outer);

/* The function whose body holds the token, or NULL. */
const Scope *function_around(const Source *source, TokenId id);

/* Its closing brace, or the token itself where an earlier arm of an #if has that brace. */
TokenId end_of_function_around(const Source *source, TokenId id);

/* Splits tokens at the commas outside brackets. Angle brackets do not count, as for a macro. */
Spans split_at_commas(Arena *arena, const Source *source, Span span);

/* What stands between the bracket at `open` and its partner. */
Span inside_of(const Source *source, TokenId open);

/* Given the '<' after a template's name, the token that closes it, or NO_TOKEN; and the reverse. */
TokenId template_end(const Source *source, TokenId open);
TokenId template_start(const Source *source, TokenId close);

/* The bytes from the first token to the last, comments included. */
Str span_text(const Source *source, Span span);

/* The token that holds or follows a byte. */
TokenId token_at_offset(const Source *source, uint32_t offset);

/* Lines count from 1. The text is without its line end. */
uint32_t line_at_offset(const Source *source, uint32_t offset);
Str line_text(const Source *source, uint32_t line);
