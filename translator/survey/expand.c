/* Macro expansion. What is yet to be read is a stack, so that an expansion is read again together
 * with the text that follows it. */
#include "survey/macros.h"

/* A call counts as several pieces, since its lists take memory too. */
enum { MAX_PIECES = 200000, PIECES_PER_CALL = 40, MAX_DEPTH = 100 };

/* What stands before the trouble still tells a function's specifiers. */
enum { KEPT_OF_FAILURE = 200 };

typedef struct {
    Arena *arena, *lasting; /* The second is for text, and lasts as long as the result. */
    const Viewpoint *from;
    VEC(const Macro *) active; /* Being expanded, so not to be expanded again. */
    long budget;
    int depth;
} Expander;

typedef VEC(Pieces) Arguments;

typedef struct {
    const Macro *macro;
    VEC(Str) parameters;
    bool is_variadic;
    Arguments arguments;
} Call;

static Pieces lex_in(Arena *arena, Arena *for_text, Str text)
{
    const char *cursor = text.data, *limit = text.data + text.length;
    Pieces pieces = {0};
    bool after_space = false;

    while (cursor < limit) {
        const char *start = cursor;
        TokenKind kind = lex_token(&cursor, limit);
        Str spelling = {start, (size_t)(cursor - start)};

        if (kind == TOKEN_IDENTIFIER)
            spelling = without_splices(for_text, spelling);
        if (kind < TOKEN_SPACE)
            vec_push(arena, &pieces,
                     (Piece){.kind = kind, .text = spelling, .after_space = after_space});
        after_space = kind >= TOKEN_SPACE;
    }
    return pieces;
}

Pieces lex_pieces(Arena *arena, Str text)
{
    return lex_in(arena, arena, text);
}

Pieces pieces_of_span(Arena *arena, const Source *source, Span span)
{
    Pieces pieces = {0};

    for (TokenId id = span.first; id && id <= span.last; id = next_token(source, id)) {
        const Token *token = token_at(source, id);

        vec_push(arena, &pieces,
                 (Piece){.kind = token->kind,
                         .text = token->text,
                         .after_space = token->start > token_at(source, id - 1)->end,
                         .origin = id});
    }
    return pieces;
}

/* Whether two tokens, written together, would be read as another. */
static bool would_merge(const Piece *left, const Piece *right)
{
    if (left->kind == TOKEN_PUNCTUATOR && right->kind == TOKEN_PUNCTUATOR)
        return !strchr("()[]{},;", left->text.data[0]) && !strchr("()[]{},;", right->text.data[0]);
    return left->kind != TOKEN_PUNCTUATOR && right->kind != TOKEN_PUNCTUATOR;
}

Str pieces_text(Arena *arena, Pieces pieces)
{
    Buffer text = {.arena = arena};

    vec_each (piece, &pieces) {
        if (piece > pieces.items && (piece->after_space || would_merge(piece - 1, piece)))
            buffer_add_byte(&text, ' ');
        buffer_add(&text, piece->text);
    }
    return buffer_text(&text);
}

static bool piece_is(Pieces pieces, size_t index, const char *text)
{
    return index < pieces.count && str_is(pieces.items[index].text, text);
}

static Piece stringized(Arena *arena, Pieces argument)
{
    Buffer literal = {.arena = arena};

    buffer_add_byte(&literal, '"');
    vec_each (piece, &argument) {
        if (piece > argument.items && piece->after_space)
            buffer_add_byte(&literal, ' ');
        for (size_t i = 0; i < piece->text.length; i++) {
            if (piece->text.data[i] == '"' || piece->text.data[i] == '\\')
                buffer_add_byte(&literal, '\\');
            buffer_add_byte(&literal, piece->text.data[i]);
        }
    }
    buffer_add_byte(&literal, '"');
    return (Piece){.kind = TOKEN_STRING, .text = buffer_text(&literal)};
}

static void read_parameters(Arena *arena, Call *call)
{
    Pieces list = lex_pieces(arena, call->macro->parameters);

    vec_each (piece, &list) {
        bool follows_name = piece > list.items && piece[-1].kind == TOKEN_IDENTIFIER;

        if (piece->kind == TOKEN_IDENTIFIER)
            vec_push(arena, &call->parameters, piece->text);
        else if (str_is(piece->text, "...") && !follows_name)
            vec_push(arena, &call->parameters, str("__VA_ARGS__"));
        call->is_variadic = str_is(piece->text, "...");
    }
}

static const Pieces *argument_for(const Call *call, Str name)
{
    static const Pieces none = {0};

    for (size_t i = 0; i < call->parameters.count; i++)
        if (str_equal(call->parameters.items[i], name))
            return i < call->arguments.count ? &call->arguments.items[i] : &none;
    return NULL;
}

/* A piece of kind TOKEN_END on the stack marks where the innermost active macro ends. */
static bool pop(Expander *expander, Pieces *stack, Piece *piece)
{
    while (stack->count) {
        *piece = stack->items[--stack->count];
        if (piece->kind != TOKEN_END)
            return true;
        expander->active.count--;
    }
    return false;
}

static bool parenthesis_follows(const Pieces *stack)
{
    size_t top = stack->count;

    while (top && stack->items[top - 1].kind == TOKEN_END)
        top--;
    return top && piece_is(*stack, top - 1, "(");
}

static bool read_arguments(Expander *expander, Pieces *stack, Call *call)
{
    Pieces argument = {0};
    Piece piece;
    int depth = 0;

    pop(expander, stack, &piece);
    while (pop(expander, stack, &piece) && expander->budget-- > 0) {
        bool takes_commas =
            call->is_variadic && call->arguments.count + 1 == call->parameters.count;

        depth += str_is(piece.text, "(") - str_is(piece.text, ")");
        if (depth < 0 || (depth == 0 && !takes_commas && str_is(piece.text, ","))) {
            vec_push(expander->arena, &call->arguments, argument);
            argument = (Pieces){0};
        } else {
            vec_push(expander->arena, &argument, piece);
        }
        if (depth < 0)
            return true;
    }
    return false;
}

static void paste(Arena *arena, const Macro *macro, Piece *left, Piece right)
{
    Str text = str(format(arena, "%.*s%.*s", STR_ARG(left->text), STR_ARG(right.text)));
    const char *cursor = text.data;

    *left = (Piece){.kind = lex_token(&cursor, text.data + text.length),
                    .text = text,
                    .after_space = left->after_space,
                    .pasted_in = macro};
}

static bool expand(Expander *expander, Pieces input, Pieces *output);

/* What the body's token at `*index` becomes. Moves past the operand of # or __VA_OPT__. */
static bool operand_at(Expander *expander, const Call *call, Pieces body, size_t *index,
                       Pieces *operand)
{
    size_t at = *index;
    bool quotes = piece_is(body, at, "#") && at + 1 < body.count;
    const Pieces *argument = argument_for(call, body.items[at + quotes].text);
    bool is_pasted = piece_is(body, at + 1, "##") || piece_is(body, at - 1, "##");

    if (quotes && argument) {
        vec_push(expander->arena, operand, stringized(expander->lasting, *argument));
        ++*index;
    } else if (!argument) {
        *operand = (Pieces){.items = &body.items[at], .count = 1, .capacity = 1};
    } else if (is_pasted) {
        *operand = *argument;
    } else {
        return expand(expander, *argument, operand);
    }
    return true;
}

/* Leaves out each __VA_OPT__(...), or only its frame if there are variable arguments. */
static Pieces resolve_optional_parts(Arena *arena, const Call *call, Pieces body)
{
    const Pieces *rest = argument_for(call, str("__VA_ARGS__"));
    Pieces kept = {0};
    int depth = 0;

    for (size_t i = 0; i < body.count; i++) {
        if (depth == 0 && piece_is(body, i, "__VA_OPT__")) {
            depth = 1;
            i++;
            continue;
        }

        bool is_optional = depth > 0;

        if (is_optional)
            depth += piece_is(body, i, "(") - piece_is(body, i, ")");
        if (!is_optional || (depth > 0 && rest && rest->count))
            vec_push(arena, &kept, body.items[i]);
    }
    return kept;
}

static bool substitute(Expander *expander, const Call *call, Pieces *result)
{
    Arena *arena = expander->arena;
    Pieces body = lex_in(arena, expander->lasting, call->macro->body);
    bool left_is_empty = true;

    if (call->is_variadic)
        body = resolve_optional_parts(arena, call, body);
    for (size_t i = 0; i < body.count; i++) {
        bool pastes = piece_is(body, i - 1, "##"), after_space = body.items[i].after_space;
        bool after_comma = pastes && piece_is(body, i - 2, ",");
        Pieces operand = {0};

        if (piece_is(body, i, "##"))
            continue;
        if (!operand_at(expander, call, body, &i, &operand))
            return false;
        if (after_comma && operand.count == 0 && result->count)
            result->count--;
        vec_each (piece, &operand) {
            if (piece == operand.items && pastes && !after_comma && !left_is_empty) {
                paste(expander->lasting, call->macro, vec_last(result), *piece);
            } else {
                vec_push(arena, result, *piece);
                if (piece == operand.items)
                    vec_last(result)->after_space = after_space;
            }
        }
        left_is_empty = result->count == 0 || (operand.count == 0 && (left_is_empty || !pastes));
        expander->budget -= (long)operand.count + 1;
    }
    expander->budget -= PIECES_PER_CALL;
    return expander->budget > 0;
}

static const Macro *macro_to_expand(Expander *expander, Piece *piece, const Pieces *stack)
{
    if (piece->kind != TOKEN_IDENTIFIER || piece->is_final ||
        (expander->from->only && !map_get(expander->from->only, piece->text)))
        return NULL;

    const Macro *macro = expander->from->preferred;

    if (expander->from->looked_up && map_get(&expander->from->project->macros, piece->text))
        vec_push(expander->lasting, expander->from->looked_up, piece->text);
    if (!macro || !str_equal(macro->name, piece->text))
        macro = find_macro(expander->from, piece->text, NULL);
    vec_each (active, &expander->active)
        piece->is_final |= str_equal((*active)->name, piece->text);
    if (!macro || piece->is_final)
        return NULL;
    return !macro->is_function || parenthesis_follows(stack) ? macro : NULL;
}

static void push_all(Arena *arena, Pieces *stack, Pieces pieces)
{
    for (size_t i = pieces.count; i-- > 0;)
        vec_push(arena, stack, pieces.items[i]);
}

static bool expand(Expander *expander, Pieces input, Pieces *output)
{
    Arena *arena = expander->arena;
    Pieces stack = {0};
    Piece piece;

    if (++expander->depth > MAX_DEPTH)
        return false;
    push_all(arena, &stack, input);
    while (pop(expander, &stack, &piece)) {
        Call call = {.macro = macro_to_expand(expander, &piece, &stack)};
        Pieces result = {0};

        if (!call.macro) {
            vec_push(arena, output, piece);
            continue;
        }
        read_parameters(arena, &call);
        if ((call.macro->is_function && !read_arguments(expander, &stack, &call)) ||
            expander->active.count > MAX_DEPTH || !substitute(expander, &call, &result))
            return false;
        if (result.count)
            result.items[0].after_space = piece.after_space;
        vec_push(arena, &expander->active, call.macro);
        vec_push(arena, &stack, (Piece){.kind = TOKEN_END});
        push_all(arena, &stack, result);
    }
    expander->depth--;
    return true;
}

/* The steps on the way may be many times larger than the result, so their memory is given back. */
bool expand_macros(Arena *arena, const Viewpoint *from, Pieces input, Pieces *output)
{
    Arena scratch = {0};
    Expander expander = {.arena = &scratch, .lasting = arena, .from = from, .budget = MAX_PIECES};
    Pieces pieces = {0};
    bool done = expand(&expander, input, &pieces);

    *output = (Pieces){0};
    for (size_t i = 0; i < pieces.count && (done || i < KEPT_OF_FAILURE); i++)
        vec_push(arena, output, pieces.items[i]);
    arena_free(&scratch);
    return done;
}
