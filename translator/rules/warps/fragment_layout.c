/* Gives a function's wmma fragments the layout of AMD's matrix cores, where it surely cannot tell:
 * they are its own variables, and it only hands them to wmma's functions or treats all elements
 * alike. Any other use keeps NVIDIA's layout, which is slower and always right. */
#include "rules/rules.h"
#include "rules/warps/locals.h"
#include "lex/declarations.h"

#define WMMA_FUNCTIONS "fill_fragment load_matrix_sync store_matrix_sync mma_sync"
#define WRAPPER "in_amd_layout"

#define KEPT_LAYOUT_CURE                                                                           \
    "Declare the fragments in this function, and use their x[] only in a loop up to num_elements " \
    "that treats all elements alike."

typedef struct {
    Span type;
    bool is_accumulator;
} Fragment;

typedef struct {
    Unit *unit;
    const Source *source;
    const Scope *function;
    Span body;
    Map fragments;    /* By name. */
    bool *is_allowed; /* For each token of the body: it is a use that cannot tell. */
    Spans types;
} Judge;

static Fragment *fragment_at(const Judge *judge, TokenId id)
{
    if (token_is_one_of(judge->source, previous_token(judge->source, id), ". -> ::"))
        return NULL;
    return map_get(&judge->fragments, token_text(judge->source, id));
}

static void allow(Judge *judge, TokenId id)
{
    judge->is_allowed[id - judge->body.first] = true;
}

static TokenId after_subscripts(const Source *source, TokenId name)
{
    TokenId id = next_token(source, name);

    while (token_is(source, id, "[") && partner_of(source, id))
        id = next_outer_token(source, id);
    return id;
}

static bool is_wmma_call(const Source *source, TokenId id)
{
    return token_is_one_of(source, id, WMMA_FUNCTIONS) && token_is(source, id + 1, "(");
}

/* The fragments among a call's arguments must be plain variables. */
static bool note_call(Judge *judge, TokenId name)
{
    const Source *source = judge->source;
    Spans arguments = split_at_commas(judge->unit->arena, source, inside_of(source, name + 1));
    size_t first = token_is(source, name, "store_matrix_sync");
    size_t end = token_is(source, name, "mma_sync") ? 4 : first + 1;

    if (arguments.count < end)
        return false;
    for (size_t index = first; index < end; index++) {
        TokenId variable = arguments.items[index].first;

        if (!is_identifier(source, variable) ||
            after_subscripts(source, variable) <= arguments.items[index].last)
            return false;
        if (!fragment_at(judge, variable))
            map_put(judge->unit->arena, &judge->fragments, token_text(source, variable),
                    arena_new(judge->unit->arena, Fragment, 1));
        fragment_at(judge, variable)->is_accumulator |=
            arguments.count >= 4 && (index == first || index == 3);
        allow(judge, variable);
    }
    return true;
}

/* `Type a, b[4];`, where all are fragments and none is declared twice. */
static void note_declaration(Judge *judge, TokenId first_name)
{
    const Source *source = judge->source;
    Span type = {statement_start(source, first_name), first_name - 1};
    TokenId id = first_name;

    if (!type.first || type.first > type.last ||
        !token_is_one_of(source, previous_token(source, type.first), "; { }") ||
        !(is_identifier(source, type.last) || token_is_one_of(source, type.last, "> >>")))
        return;
    for (TokenId word = type.first; word <= type.last; word++)
        if (token_at(source, word)->directive ||
            token_is_one_of(source, word, "auto static extern const __shared__ " WRAPPER) ||
            (word == type.first &&
             map_get(&judge->unit->project->macros, token_text(source, word))))
            return;
    while (fragment_at(judge, id) && token_is(source, after_subscripts(source, id), ","))
        id = after_subscripts(source, id) + 1;
    if (!fragment_at(judge, id) || !token_is(source, after_subscripts(source, id), ";"))
        return;
    for (TokenId name = first_name; name <= id; name = after_subscripts(source, name) + 1) {
        if (fragment_at(judge, name)->type.first)
            return;
        fragment_at(judge, name)->type = type;
        allow(judge, name);
    }
    vec_push(judge->unit->arena, &judge->types, type);
}

/* ---- Loops over the elements ---- */

/* Whether a kernel has the name as a parameter, and no token of its body could change it. */
static bool is_constant_parameter(const Judge *judge, Str name)
{
    const Source *source = judge->source;
    bool is_parameter = false;

    for (TokenId id = judge->function->name; id <= judge->body.last; id++) {
        if (!str_equal(token_text(source, id), name))
            continue;
        if (id < judge->body.first)
            is_parameter = true;
        else if (!token_is_one_of(source, id + 1, "; ) , * / + - ? : < > <= >= == !=") ||
                 token_is_one_of(source, id - 1, "& ++ --") ||
                 (token_is_one_of(source, id - 1, "( ,") &&
                  token_is_one_of(source, id + 1, ") ,")) ||
                 is_surely_declared(source, id))
            return false;
    }
    return is_parameter && judge->function->is_kernel;
}

/* Up to the element type. */
static Str shape_of(const Source *source, Span type)
{
    TokenId last = type.last;

    while (last > type.first && !token_is(source, last, ","))
        last--;
    return span_text(source, (Span){type.first, last > type.first ? last : type.last});
}

static bool have_one_layout(const Judge *judge, const Fragment *one, const Fragment *other)
{
    return one == other ||
           (one->is_accumulator && other->is_accumulator &&
            str_equal(shape_of(judge->source, one->type), shape_of(judge->source, other->type)));
}

/* Whether the statements assign to element `counter` from that element of like fragments, and from
 * values that all lanes share. */
static bool treats_elements_alike(Judge *judge, Span statements, const Fragment *counted,
                                  Str counter)
{
    const Source *source = judge->source;

    for (TokenId id = statements.first; id <= statements.last; id++) {
        const Fragment *fragment = fragment_at(judge, id);
        TokenId dot = after_subscripts(source, id);

        if (fragment) {
            if (!have_one_layout(judge, fragment, counted) || !token_is(source, dot, ".") ||
                !token_is(source, dot + 1, "x") || partner_of(source, dot + 2) != dot + 4 ||
                !str_equal(token_text(source, dot + 3), counter))
                return false;
            for (TokenId inner = id; inner < dot; inner++)
                if (str_equal(token_text(source, inner), counter))
                    return false;
            allow(judge, id);
            id = dot + 4;
        } else if (is_identifier(source, id) && !token_is_one_of(source, id, PURE_WORDS) &&
                   !is_constant_parameter(judge, token_text(source, id))) {
            return false;
        }
    }
    return true;
}

/* Where a wmma function is called, the whole warp runs. */
static bool is_beside_wmma_call(const Judge *judge, TokenId statement)
{
    const Source *source = judge->source;
    TokenId open = scope_of(source, statement)->open;

    if (!token_is_one_of(source, previous_token(source, statement), "; { }"))
        return false;
    for (TokenId id = open + 1; id < partner_of(source, open); id++)
        if (is_wmma_call(source, id))
            return true;
    return false;
}

/* `for (int i = 0; i < fragment.num_elements; i++) statement` */
static void note_loop(Judge *judge, TokenId keyword)
{
    const Source *source = judge->source;
    TokenId counter = keyword + 3, counted = keyword + 9, close = partner_of(source, keyword + 1);

    if (close < keyword + 15 || !fragment_at(judge, counted))
        return;

    Str name = token_text(source, counter);
    TokenId dot = after_subscripts(source, counted), last = close + 1;
    bool counts_all = token_is(source, counter + 1, "=") && token_is(source, counter + 2, "0") &&
                      str_equal(token_text(source, counter + 4), name) &&
                      token_is(source, counter + 5, "<") && close == dot + 5 &&
                      token_is(source, dot + 1, "num_elements") &&
                      (token_is(source, dot + 3, "++") || token_is(source, dot + 4, "++"));

    while (last < judge->body.last && !token_is_one_of(source, last, "; {"))
        last++;
    last = token_is(source, last, "{") ? partner_of(source, last) : last;
    if (counts_all && is_beside_wmma_call(judge, keyword) &&
        treats_elements_alike(judge, (Span){close + 1, last}, fragment_at(judge, counted), name))
        allow(judge, counted);
}

/* ---- The function ---- */

static bool cannot_tell(Judge *judge)
{
    const Source *source = judge->source;
    Span body = judge->body;

    for (TokenId id = body.first; id <= body.last; id++)
        if (is_wmma_call(source, id) && !note_call(judge, id))
            return false;
    for (TokenId id = body.first; id <= body.last; id++) {
        if (token_is(source, id, "for"))
            note_loop(judge, id);
        if (fragment_at(judge, id) && !judge->is_allowed[id - body.first])
            note_declaration(judge, id);
        if (fragment_at(judge, id) &&
            !(judge->is_allowed[id - body.first] && fragment_at(judge, id)->type.first))
            return false;
    }
    return !may_hide_names(judge->unit, body, &judge->fragments);
}

void choose_fragment_layouts(Unit *unit)
{
    const Source *source = unit->source;

    /* Under --single-source each declaration would need both vendors' text. */
    if (unit->settings->single_source || unit->outer || !file_has_text(unit, str("mma_sync")))
        return;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Scope *function =
            token_is(source, id, "mma_sync") ? function_around(source, id) : NULL;

        if (!function || !cuda_name_at(unit, id) || partner_of(source, function->open) < id)
            continue;

        Span body = {function->open, partner_of(source, function->open)};
        Str text = span_text(source, body);
        Judge judge = {.unit = unit,
                       .source = source,
                       .function = function,
                       .body = body,
                       .is_allowed = arena_new(unit->arena, bool, body.last - body.first + 1)};

        if (cannot_tell(&judge)) {
            vec_each (type, &judge.types) {
                need_header(unit, type->first, "wmma/hardware_layout.h");
                insert_before(unit, type->first, "cu2hip::" WRAPPER "<");
                insert_after(unit, type->last, ">");
            }
        } else if (!memmem(text.data, text.length, WRAPPER, strlen(WRAPPER))) {
            report(
                unit, id, (Report){.id = DIAG_SLOWER, .cure = KEPT_LAYOUT_CURE},
                "these fragments keep NVIDIA's layout, which takes about three times the cycles");
        }
        id = body.last;
    }
}
