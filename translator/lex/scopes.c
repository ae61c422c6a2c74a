/* Matches brackets, and tells from what precedes a brace which kind of scope it opens. Each arm of
 * an #if starts from the brackets that were open before it, and a macro's body starts from none. */
#include "lex/source.h"

/* An open bracket. Levels are never changed, so an #if can return to an earlier one. */
typedef struct Level {
    const struct Level *outer;
    TokenId open, statement;
    uint32_t scope, depth;
} Level;

typedef struct {
    const Level *level;
    TokenId statement; /* Its first token, or NO_TOKEN between statements. */
} State;

typedef struct {
    State before;
    bool is_disabled; /* The arm is #if 0, which need not be code. */
} OpenIf;

typedef struct {
    Arena *arena;
    Source *source;
    VEC(OpenIf) ifs;
} Finder;

/* What a head has shown so far. */
typedef struct {
    ScopeKind kind;
    TokenId name;
    bool is_past_name; /* In base classes, member initialisers or a trailing return type. */
} Head;

/* Reads one token of a head, and gives the last token that it has used up. */
static TokenId read_head_token(const Source *source, TokenId id, Head *head)
{
    TokenId next = next_token(source, id);

    if (token_is(source, id, "operator")) {
        *head = (Head){.kind = SCOPE_FUNCTION, .name = id};
        return partner_of(source, next) > next ? partner_of(source, next) : next;
    }
    if (is_identifier(source, id) && token_is(source, next, "<") && template_end(source, next)) {
        TokenId end = template_end(source, next);

        if (token_is(source, next_token(source, end), "("))
            *head = (Head){.kind = SCOPE_FUNCTION, .name = id};
        else if (head->kind == SCOPE_CLASS)
            head->name = id;
        return end;
    }
    if (token_is(source, id, "namespace")) {
        *head = (Head){.kind = SCOPE_NAMESPACE};
    } else if (token_is_one_of(source, id, "struct class union enum")) {
        bool is_enum = head->kind == SCOPE_ENUM || token_is(source, id, "enum");

        *head = (Head){.kind = is_enum ? SCOPE_ENUM : SCOPE_CLASS};
    } else if (token_is(source, id, "=")) {
        *head = (Head){.kind = SCOPE_BLOCK, .is_past_name = true};
    } else if (token_is_one_of(source, id, ": ->")) {
        head->is_past_name = head->kind != SCOPE_BLOCK;
    } else if (is_identifier(source, id) && token_is(source, next, "(")) {
        bool follows_key = head->kind != SCOPE_BLOCK && !head->name;
        bool is_conversion = token_is(source, head->name, "operator");

        if (!follows_key && !is_conversion && !token_is_one_of(source, id, ATTRIBUTE_WORDS))
            *head = (Head){.kind = SCOPE_FUNCTION, .name = id};
    } else if (is_identifier(source, id) && head->kind != SCOPE_BLOCK &&
               head->kind != SCOPE_FUNCTION && !token_is(source, id, "final")) {
        head->name = id;
    }
    return id;
}

static void classify(const Source *source, Scope *scope)
{
    Head head = {.kind = SCOPE_BLOCK};
    TokenId before = previous_token(source, scope->open);

    if (token_at(source, before)->kind == TOKEN_STRING) {
        scope->kind = SCOPE_LINKAGE;
        return;
    }
    for (TokenId id = scope->head;
         id && id < scope->open && id < scope->head + LONGEST_HEAD && !head.is_past_name;
         id = next_outer_token(source, id))
        id = read_head_token(source, id, &head);

    /* In `Foo() : count{1} {`, the first braces are no body. */
    TokenId before_name = previous_token(source, before);
    bool is_member_initialiser = head.kind == SCOPE_FUNCTION && head.is_past_name &&
                                 is_identifier(source, before) &&
                                 token_is_one_of(source, before_name, ": ,");

    scope->kind = is_member_initialiser ? SCOPE_BLOCK : head.kind;
    scope->name = is_member_initialiser ? NO_TOKEN : head.name;
}

static bool holds_declarations(ScopeKind kind)
{
    return kind <= SCOPE_CLASS;
}

static uint32_t open_scope(Finder *finder, const State *state, TokenId open)
{
    Source *source = finder->source;
    const Scope *outer = &source->scopes.items[state->level->scope];
    Scope scope = {
        .kind = SCOPE_BLOCK, .parent = state->level->scope, .head = state->statement, .open = open};
    bool in_parentheses = state->level->open != outer->open;

    if (holds_declarations(outer->kind) && !in_parentheses) {
        classify(source, &scope);
        /* In a macro, `if (x) {` is no function. */
        if (token_is_one_of(source, scope.name, "if for while switch catch constexpr"))
            scope.kind = SCOPE_BLOCK;
    }
    vec_push(finder->arena, &source->scopes, scope);
    return (uint32_t)source->scopes.count - 1;
}

static void open_bracket(Finder *finder, State *state, TokenId open, char bracket)
{
    Level *level = arena_new(finder->arena, Level, 1);

    *level =
        (Level){.outer = state->level,
                .open = open,
                .statement = state->statement,
                .scope = bracket == '{' ? open_scope(finder, state, open) : state->level->scope,
                .depth = state->level->depth + 1};
    if (level->depth > MAX_NESTING && !finder->source->too_deep)
        finder->source->too_deep = open;
    *state = (State){.level = level};
}

static bool ends_statement(const Source *source, const Level *level, TokenId close)
{
    const Scope *scope = &source->scopes.items[level->scope];

    if (scope->kind != SCOPE_BLOCK)
        return scope->kind != SCOPE_CLASS && scope->kind != SCOPE_ENUM;
    return !holds_declarations(source->scopes.items[scope->parent].kind) &&
           !token_is_one_of(source, next_token(source, close), ", ) ( .");
}

/* A brace also closes the parentheses that broken code has left open within it. */
static void close_bracket(Finder *finder, State *state, TokenId close, char opener)
{
    Token *tokens = finder->source->tokens.items;
    const Level *level = state->level;

    while (opener == '{' && level->open && tokens[level->open].text.data[0] != '{')
        level = level->outer;
    if (!level->open || tokens[level->open].text.data[0] != opener)
        return;
    tokens[level->open].partner = close;
    tokens[close].partner = level->open;
    tokens[close].scope = level->outer->scope;
    *state = (State){level->outer, level->statement};
    if (opener == '{' && ends_statement(finder->source, level, close))
        state->statement = NO_TOKEN;
}

static void step(Finder *finder, State *state, TokenId id)
{
    static const char openers[] = "([{", closers[] = ")]}";
    Token *token = &finder->source->tokens.items[id];

    token->scope = state->level->scope;
    state->statement = state->statement ? state->statement : id;
    if (token->kind != TOKEN_PUNCTUATOR || token->text.length > 1)
        return;

    char mark = token->text.data[0];

    if (mark == '(' || mark == '[' || mark == '{')
        open_bracket(finder, state, id, mark);
    else if (mark == ')' || mark == ']' || mark == '}')
        close_bracket(finder, state, id, openers[strchr(closers, mark) - closers]);
    else if (mark == ';' ||
             (mark == ':' && token_is_one_of(finder->source, id - 1, "public private protected")))
        state->statement = NO_TOKEN;
}

static void follow_if(Finder *finder, State *state, const Directive *line)
{
    if (line->kind == DIRECTIVE_IF) {
        bool is_disabled = token_is(finder->source, line->span.first + 2, "0");

        vec_push(finder->arena, &finder->ifs, (OpenIf){*state, is_disabled});
    } else if (finder->ifs.count && line->kind == DIRECTIVE_ELSE) {
        *state = vec_last(&finder->ifs)->before;
        vec_last(&finder->ifs)->is_disabled = false;
    } else if (finder->ifs.count && line->kind == DIRECTIVE_ENDIF) {
        if (vec_last(&finder->ifs)->is_disabled)
            *state = vec_last(&finder->ifs)->before;
        finder->ifs.count--;
    }
}

/* A directive has the scope that it stands in, but a macro's body does not: it is used elsewhere.
 */
static void step_through_directive(Finder *finder, State *state, const Directive *line)
{
    static const Level outermost = {0};
    State inner = {.level = &outermost};

    follow_if(finder, state, line);
    for (TokenId id = line->span.first; id <= line->span.last; id++) {
        if (id == line->body)
            inner = (State){.level = &outermost};
        step(finder, &inner, id);
        if (!line->body || id < line->body)
            finder->source->tokens.items[id].scope = state->level->scope;
    }
}

void find_scopes(Arena *arena, Source *source)
{
    Finder finder = {.arena = arena, .source = source};
    Level outermost = {0};
    State state = {.level = &outermost};

    vec_push(arena, &source->scopes, (Scope){.kind = SCOPE_FILE});
    for (TokenId id = 1; id < source->tokens.count && !source->too_deep; id++) {
        if (token_at(source, id)->directive) {
            step_through_directive(&finder, &state, directive_of(source, id));
            id = directive_of(source, id)->span.last;
        } else {
            step(&finder, &state, id);
        }
    }
}
