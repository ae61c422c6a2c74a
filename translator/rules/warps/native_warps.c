/* --warp=native: warp functions work on the whole wavefront, and masks widen to 64 bits. */
#include "rules/warps/masks.h"
#include "syntax/outline.h"
#include "lex/declared.h"
#include "rules/rules.h"

#define HEADER "native_warp.h"
#define MASK_TYPE "cu2hip_lane_mask"

static void put_ours(Unit *unit, Span span, const char *text)
{
    replace_tokens(unit, span, text);
    need_header(unit, span.first, HEADER);
}

/* __shfl_sync becomes cu2hip_wave_shfl_sync, and __builtin_ctz cu2hip_wave_ctz. */
static void rename_for_wave(Unit *unit, TokenId name)
{
    Str text = token_text(unit->source, name);
    size_t prefix = str_starts_with(text, "__builtin_") ? strlen("__builtin_") : strlen("__");

    put_ours(
        unit, (Span){name, name},
        format(unit->arena, WAVE_PREFIX "%.*s", STR_ARG(str_slice(text, prefix, text.length))));
}

/* In ROCm 7 it is an object that converts to int, which templates and printf do not ask of it. */
static void keep_warp_size(Unit *unit, TokenId name)
{
    const Source *source = unit->source;
    TokenId before = previous_token(source, name);

    claim_token(unit, name);
    if ((token_is_one_of(source, before, "( ,") &&
         token_is_one_of(source, next_token(source, name), ", )")) ||
        (token_is(source, before, "=") &&
         span_has(source, declared_at(source, before - 1).type, "auto")))
        insert_before(unit, name, "(int)");
}

static void rename_warp_functions(Unit *unit)
{
    for (TokenId id = 1; id < unit->source->tokens.count; id++) {
        const Token *token = token_at(unit->source, id);
        const NameRow *row =
            token->kind == TOKEN_IDENTIFIER ? first_name_row(token->text, token->hash) : NULL;

        if (!row || is_claimed(unit, id) || is_ported(unit, id) ||
            !(str_is(token->text, "warpSize") || strcmp(row->table, "warp") == 0))
            continue;
        row = cuda_name_at(unit, id);
        if (!row || row->qualifier)
            continue;
        if (str_is(token->text, "warpSize"))
            keep_warp_size(unit, id);
        else
            rename_for_wave(unit, id);
    }
}

/* ---- Declarations ---- */

/* The words that name the integer, without the specifiers around them. Empty if it is wide enough.
 */
static Span narrow_words(const Source *source, Span type)
{
    BasicType basic = basic_type_of(source, type);
    Span words = {0};

    if (basic >= TYPE_INT64 || span_has(source, type, "auto") || span_has(source, type, MASK_TYPE))
        return words;
    for (TokenId id = type.first; id && id <= type.last; id = next_token(source, id))
        if (basic_type_of(source, (Span){id, id}) || (!basic && id == type.last))
            words = (Span){words.first ? words.first : id, id};
    if (token_is(source, words.first - 1, "::"))
        words.first -= 2;
    return words;
}

static TokenId comma_after(const Source *source, TokenId name)
{
    while (name && !token_is_one_of(source, name, ", ; ) }"))
        name = next_outer_token(source, name);
    return token_is(source, name, ",") ? name : NO_TOKEN;
}

static const char *with_mask_type(Unit *unit, Span type, Span words)
{
    Str whole = span_text(unit->source, type), narrow = span_text(unit->source, words);
    size_t start = (size_t)(narrow.data - whole.data);

    return format(unit->arena, "%.*s" MASK_TYPE "%.*s", (int)start, whole.data,
                  STR_ARG(str_slice(whole, start + narrow.length, whole.length)));
}

/* `unsigned count, mask;` is split, so that count keeps its type. A `for` has no room for that. */
static void widen_declaration(void *context, Span type, TokenId name)
{
    Unit *unit = context;
    const Source *source = unit->source;
    Span words = narrow_words(source, type);
    bool can_split = name && !token_is(source, previous_token(source, type.first), "(");
    TokenId before = previous_token(source, name),
            after = can_split ? comma_after(source, name) : NO_TOKEN;

    if (!words.first || words.first < type.first)
        return;
    if (can_split && token_is(source, before, ","))
        put_ours(unit, (Span){before, before},
                 format(unit->arena, "; %s", with_mask_type(unit, type, words)));
    else
        put_ours(unit, words, MASK_TYPE);
    if (after && !is_claimed(unit, after))
        replace_tokens(unit, (Span){after, after},
                       format(unit->arena, "; %.*s", STR_ARG(span_text(source, type))));
}

/* ---- Expressions ---- */

static void widen_literal(Unit *unit, const Node *literal)
{
    const Source *source = unit->source;
    bool has_sign = literal->kind == NODE_UNARY;
    Span span = {has_sign ? previous_token(source, literal->site) : literal->site, literal->site};
    int64_t value = has_sign ? literal->left->number : literal->number;

    if (literal->kind == NODE_NAME)
        value = UINT32_MAX;
    else if (has_sign)
        value = str_is(literal->text, "~") ? ~value : (int64_t)-(uint64_t)value;
    if (value == UINT32_MAX || value == -1)
        put_ours(unit, span, FULL_MASK);
    else if (value > 1 && value < UINT32_MAX)
        report(unit, span.first, (Report){.id = DIAG_ASSUMES_32_LANES},
               "the mask %.*s names lanes of a 32-lane warp", STR_ARG(span_text(source, span)));
}

static void widen_shifted(Unit *unit, const Node *literal)
{
    if (literal->number == UINT32_MAX)
        widen_literal(unit, literal);
    else if (!str_contains(token_text(unit->source, literal->site), "l") &&
             !str_contains(token_text(unit->source, literal->site), "L"))
        replace_tokens(unit, (Span){literal->site, literal->site},
                       format(unit->arena, "%lluull", (unsigned long long)literal->number));
}

static TokenId end_of_operand(const Source *source, TokenId id)
{
    for (;;) {
        id = partner_of(source, id) > id ? partner_of(source, id) : id;

        TokenId next = next_token(source, id);

        if (token_is_one_of(source, next, ". -> ::"))
            id = next_token(source, next);
        else if (token_is_one_of(source, next, "( [") && partner_of(source, next))
            id = next;
        else
            return id;
    }
}

/* On 32 lanes, ~ would set the bits of 32 more. */
static void invert_within_wave(Unit *unit, const Node *inversion)
{
    const Source *source = unit->source;
    TokenId tilde = previous_token(source, inversion->site);

    while (token_is(source, tilde, "("))
        tilde = previous_token(source, tilde);
    if (!token_is(source, tilde, "~") || is_claimed(unit, tilde))
        return;
    put_ours(unit, (Span){tilde, tilde}, WAVE_PREFIX "not(");
    insert_after(unit, end_of_operand(source, next_token(source, tilde)), ")");
}

static void widen_cast(Unit *unit, TokenId first)
{
    Span type = {first, first + token_is(unit->source, first + 1, "int")};
    BasicType basic = basic_type_of(unit->source, type);

    if ((basic == TYPE_INT32 || basic == TYPE_UINT32) &&
        !token_is_one_of(unit->source, type.last + 1, "long short char *"))
        widen_declaration(unit, type, NO_TOKEN);
}

static bool is_wide_memory(const Node *node)
{
    while (node->left && (node->kind == NODE_INDEX || node->kind == NODE_UNARY))
        node = node->left;

    Str type = node->kind == NODE_NAME && node->variable ? node->variable->type : str("");

    return str_contains(type, "long") || str_contains(type, "64") || str_contains(type, "size_t") ||
           str_contains(type, "bool");
}

static void report_foreign(Unit *unit, const Node *node)
{
    const Node *named = node;

    while (named->kind != NODE_NAME && named->kind != NODE_MEMBER && named->left)
        named = named->left;
    if (!is_wide_memory(node))
        report(unit, node->site, (Report){.id = DIAG_ASSUMES_32_LANES},
               "a mask of up to 64 lanes passes through '%.*s', which may hold only 32 bits",
               STR_ARG(named->text));
}

static void widen_terms(void *context, Terms terms)
{
    Unit *unit = context;

    vec_each (term, &terms) {
        if (term->kind == TERM_LITERAL)
            widen_literal(unit, term->node);
        else if (term->kind == TERM_SHIFTED)
            widen_shifted(unit, term->node);
        else if (term->kind == TERM_INVERTED)
            invert_within_wave(unit, term->node);
        else if (term->kind == TERM_CAST)
            widen_cast(unit, term->node->cast);
        else if (term->kind == TERM_COUNTED)
            rename_for_wave(unit, term->node->left->site);
        else if (term->kind == TERM_FOREIGN)
            report_foreign(unit, term->node);
    }
}

void rewrite_native_warps(Unit *unit)
{
    TreeSource from = tree_source_of(unit);

    if (!unit->settings->native_warp)
        return;
    rename_warp_functions(unit);
    from.as_written = true;
    if (!unit->outer)
        visit_masks(&from, &(MaskListener){widen_terms, widen_declaration, unit});
}
