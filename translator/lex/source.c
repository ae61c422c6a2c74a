/* Gathers a file's tokens, directives and #if branches. */
#include "lex/source.h"

typedef struct {
    Arena *arena;
    Source *source;
    const char *cursor, *limit;
    uint32_t directive, branch;
    uint32_t depth;
    bool line_has_token;
} Reader;

static const struct {
    const char *words;
    DirectiveKind kind;
} directive_words[] = {
    {"define", DIRECTIVE_DEFINE},      {"include include_next", DIRECTIVE_INCLUDE},
    {"if ifdef ifndef", DIRECTIVE_IF}, {"else elif elifdef elifndef", DIRECTIVE_ELSE},
    {"endif", DIRECTIVE_ENDIF},        {"undef", DIRECTIVE_UNDEF},
    {"pragma", DIRECTIVE_PRAGMA},      {"error warning", DIRECTIVE_ERROR},
};

static DirectiveKind directive_kind(Str word)
{
    for (size_t i = 0; i < COUNT_OF(directive_words); i++)
        if (str_is_one_of(word, directive_words[i].words))
            return directive_words[i].kind;
    return DIRECTIVE_OTHER;
}

static TokenId find_macro_body(const Source *source, Span line)
{
    TokenId name = line.first + 2, body = name + 1;

    if (body <= line.last && token_is(source, body, "(") &&
        token_at(source, body)->start == token_at(source, name)->end) {
        while (body <= line.last && !token_is(source, body, ")"))
            body++;
        body++;
    }
    return body <= line.last ? body : NO_TOKEN;
}

/* The lines of an #if belong to the branch around it. */
static void follow_branches(Reader *reader, const Directive *line)
{
    Source *source = reader->source;
    Branch arm = {.parent = reader->branch, .directive = reader->directive};

    if (line->kind == DIRECTIVE_IF) {
        if (++reader->depth > MAX_NESTING && !source->too_deep)
            source->too_deep = line->span.first;
    } else if (reader->branch && (line->kind == DIRECTIVE_ELSE || line->kind == DIRECTIVE_ENDIF)) {
        arm.previous = reader->branch;
        arm.parent = reader->branch = source->branches.items[arm.previous].parent;
        for (TokenId id = line->span.first; id <= line->span.last; id++)
            source->tokens.items[id].branch = arm.parent;
        if (line->kind == DIRECTIVE_ENDIF) {
            reader->depth--;
            return;
        }
    } else {
        return;
    }
    reader->branch = (uint32_t)source->branches.count;
    vec_push(reader->arena, &source->branches, arm);
}

static void end_line(Reader *reader)
{
    Source *source = reader->source;

    reader->line_has_token = false;
    if (!reader->directive)
        return;

    Directive *line = vec_last(&source->directives);

    line->span.last = (TokenId)source->tokens.count - 1;
    line->end = (uint32_t)(reader->cursor - source->bytes.data);
    if (line->span.last > line->span.first)
        line->kind = directive_kind(token_text(source, line->span.first + 1));
    if (line->kind == DIRECTIVE_DEFINE)
        line->body = find_macro_body(source, line->span);
    follow_branches(reader, line);
    reader->directive = 0;
}

/* After #include, <a/b.h> is one token. */
static bool take_header_name(Reader *reader)
{
    const Source *source = reader->source;
    TokenId hash = vec_last(&source->directives)->span.first;

    if (source->tokens.count != hash + 2 ||
        directive_kind(token_text(source, hash + 1)) != DIRECTIVE_INCLUDE)
        return false;

    const char *end = reader->cursor + strcspn(reader->cursor, ">\r\n");

    if (*end == '>')
        reader->cursor = end + 1;
    return *end == '>';
}

/* A digraph, such as %: for #, reads as the mark that it stands for. */
static Str without_digraph(Str mark)
{
    static const char *const pairs[][2] = {{"%:", "#"}, {"%:%:", "##"}, {"<%", "{"},
                                           {"%>", "}"}, {"<:", "["},    {":>", "]"}};

    for (size_t i = 0; mark.length > 1 && i < COUNT_OF(pairs); i++)
        if (mark.data[1] == pairs[i][0][1] && str_is(mark, pairs[i][0]))
            return str(pairs[i][1]);
    return mark;
}

static void add_token(Reader *reader, TokenKind kind, const char *start)
{
    Source *source = reader->source;
    Str mark = {start, (size_t)(reader->cursor - start)};

    if (kind == TOKEN_PUNCTUATOR)
        mark = without_digraph(mark);
    if (!reader->line_has_token && str_is(mark, "#")) {
        reader->directive = (uint32_t)source->directives.count;
        vec_push(reader->arena, &source->directives,
                 (Directive){.span.first = (TokenId)source->tokens.count});
    } else if (*start == '<' && reader->directive && take_header_name(reader)) {
        kind = TOKEN_STRING;
    }

    Token token = {
        .kind = kind,
        .text = kind == TOKEN_PUNCTUATOR ? mark : (Str){start, (size_t)(reader->cursor - start)},
        .start = (uint32_t)(start - source->bytes.data),
        .end = (uint32_t)(reader->cursor - source->bytes.data),
        .directive = reader->directive,
        .branch = reader->branch,
    };

    if (kind == TOKEN_IDENTIFIER) {
        token.text = without_splices(reader->arena, token.text);
        token.hash = str_hash(token.text);
    }
    reader->line_has_token = true;
    vec_push(reader->arena, &source->tokens, token);
}

static void read_tokens(Reader *reader)
{
    while (reader->cursor < reader->limit) {
        const char *start = reader->cursor;
        TokenKind kind = lex_token(&reader->cursor, reader->limit);
        Str text = {start, (size_t)(reader->cursor - start)};

        if (kind == TOKEN_NEWLINE)
            end_line(reader);
        else if (kind == TOKEN_COMMENT && str_contains(text, "cu2hip:"))
            vec_push(reader->arena, &reader->source->ignore_comments, text);
        else if (kind != TOKEN_SPACE && kind != TOKEN_COMMENT)
            add_token(reader, kind, start);
    }
    end_line(reader);
}

static void find_lines(Arena *arena, Source *source)
{
    const char *start = source->bytes.data, *limit = start + source->bytes.length;
    const char *first_end = start + strcspn(start, "\r\n");

    source->line_end = *first_end != '\r' ? "\n" : first_end[1] == '\n' ? "\r\n" : "\r";

    char last_byte = source->line_end[strlen(source->line_end) - 1];

    vec_push(arena, &source->line_starts, 0);
    for (const char *at = start; (at = memchr(at, last_byte, (size_t)(limit - at))); at++)
        vec_push(arena, &source->line_starts, (uint32_t)(at + 1 - start));
}

Source *lex_source(Arena *arena, Str bytes)
{
    Source *source = arena_new(arena, Source, 1);
    Reader reader = {
        .arena = arena, .source = source, .cursor = bytes.data, .limit = bytes.data + bytes.length};

    /* Enough for most files. Pages that stay untouched cost nothing. */
    source->tokens.capacity = bytes.length / 3 + 16;
    source->tokens.items = arena_grow(arena, NULL, 0, source->tokens.capacity * sizeof(Token));
    source->bytes = bytes;
    vec_push(arena, &source->tokens, (Token){.text = str("")});
    vec_push(arena, &source->directives, (Directive){0});
    vec_push(arena, &source->branches, (Branch){0});
    read_tokens(&reader);

    /* Looking a little past the last token finds ends, as before the first. */
    uint32_t length = (uint32_t)bytes.length;

    for (int i = 0; i < 4; i++)
        vec_push(arena, &source->tokens, (Token){.text = str(""), .start = length, .end = length});
    source->tokens.count -= 4;
    find_lines(arena, source);
    find_scopes(arena, source);
    find_spaces(source, NULL);
    return source;
}
