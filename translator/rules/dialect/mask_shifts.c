/* A shift by the width of its type gives 0 on NVIDIA GPUs, and leaves the value as it is on AMD's.
 * C++ promises neither, but masks such as `~0u >> (32 - lane)` and `(1 << (lane + 1)) - 1` count on
 * NVIDIA's way. Their constant is wrapped in a type that shifts so. */
#include "rules/flow/launches.h"
#include "rules/rules.h"

#include <strings.h>

#define AFTER_A_COUNT ", ; ) ] } ? : & | ^ && || == != < > <= >= << >> ="
#define BEFORE_AN_OPERAND "( [ { , ; ? : & | ^ = &= |= ^= == != && || return"

typedef struct {
    Flow flow;
    const Scope *function; /* The last one that was read, and its tree. */
    Frame *frame;
    TokenId name; /* That of the variable to be found in it. */
    const Node *found;
} Search;

/* The operand that follows a shift's sign. */
static Span count_of(const Source *source, TokenId sign)
{
    Span count = {next_token(source, sign), NO_TOKEN};

    for (TokenId id = count.first; id && !token_is_one_of(source, id, AFTER_A_COUNT);
         id = next_outer_token(source, id))
        count.last = partner_of(source, id) > id ? partner_of(source, id) : id;
    return count;
}

static bool has_part(Str name, const char *part)
{
    for (size_t at = 0; at + strlen(part) <= name.length; at++)
        if (strncasecmp(name.data + at, part, strlen(part)) == 0)
            return true;
    return false;
}

static bool names_a_lane(Str name)
{
    return has_part(name, "lane") || has_part(name, "warp") ||
           str_is_one_of(name, "threadIdx tid tx lid");
}

/* A lane's number stays below 32, until something is added to it or it is taken from something. */
static bool may_reach_32(const Source *source, Span count)
{
    bool has_lane = false, has_sum = false;

    for (TokenId id = count.first; id <= count.last; id++) {
        has_lane |= names_a_lane(token_text(source, id)) || token_is(source, id, "32");
        has_sum |= token_is_one_of(source, id, "+ -");
    }
    return has_lane && has_sum;
}

static bool is_all_ones(int64_t value)
{
    return value == -1 || value == UINT32_MAX;
}

static bool literal_value(Unit *unit, Span span, int64_t *value)
{
    Viewpoint from = viewpoint_at(unit, span.first);

    if (span.first == span.last &&
        token_is_one_of(unit->source, span.first, "UINT_MAX UINT32_MAX")) {
        *value = UINT32_MAX;
        return true;
    }
    return constant_value(unit->arena, &from, pieces_of_span(unit->arena, unit->source, span),
                          value);
}

static bool find_name(void *context, const Node *node)
{
    Search *search = context;

    if (node->kind == NODE_NAME && node->site == search->name)
        search->found = node;
    return !search->found;
}

/* Of a constant, or of a variable that is set once. */
static bool value_of_variable(Search *search, TokenId name, int64_t *value)
{
    Unit *unit = search->flow.unit;
    const Scope *function = function_around(unit->source, name);

    if (!function || unit->outer || token_at(unit->source, name)->directive)
        return false;
    if (function != search->function)
        search->frame = read_function_around(&search->flow, name);
    search->function = function;
    search->name = name;
    search->found = NULL;
    search->flow.steps = 0;
    if (search->frame)
        visit_tree(search->frame->function->body, find_name, search);
    return search->found &&
           evaluate_constant(&search->flow, (Expression){search->found, search->frame}, value);
}

/* `(1 << n) - 1` */
static bool makes_low_bits(const Source *source, Span shift)
{
    TokenId close = next_token(source, shift.last), minus = next_token(source, close);

    return partner_of(source, close) == previous_token(source, shift.first) &&
           token_is(source, minus, "-") &&
           token_is_one_of(source, next_token(source, minus), "1 1u 1U");
}

/* What stands before a shift's sign, if it is a literal, a name or in parentheses. */
static Span mask_of(const Source *source, TokenId sign)
{
    TokenId last = previous_token(source, sign);
    Span mask = {token_is(source, last, ")") ? partner_of(source, last) : last, last};

    while (is_identifier(source, last) &&
           token_is(source, previous_token(source, mask.first), "::") &&
           is_identifier(source, mask.first - 2) && !token_is(source, mask.first - 2, "return"))
        mask.first -= 2;
    if (token_is_one_of(source, previous_token(source, mask.first), "~ -"))
        mask.first = previous_token(source, mask.first);

    TokenId before = previous_token(source, mask.first);

    return !before || token_is_one_of(source, before, BEFORE_AN_OPERAND) ? mask : (Span){0};
}

static bool needs_wrapping(Search *search, Span mask, Span count)
{
    Unit *unit = search->flow.unit;
    const Source *source = unit->source;
    int64_t value, ignored;

    if (token_at(source, count.first)->kind == TOKEN_NUMBER && count.first == count.last)
        return false;
    if (literal_value(unit, mask, &value))
        return !literal_value(unit, count, &ignored) &&
               (is_all_ones(value) || ((value == 1 || value == 2) && may_reach_32(source, count) &&
                                       makes_low_bits(source, (Span){mask.first, count.last})));
    return is_identifier(source, mask.first) && is_identifier(source, mask.last) &&
           (may_reach_32(source, count) || has_part(token_text(source, mask.last), "mask")) &&
           !literal_value(unit, count, &ignored) && value_of_variable(search, mask.last, &value) &&
           is_all_ones(value);
}

static bool is_in_a_condition(Arena *arena, const ProjectFile *file, Str macro)
{
    vec_each (branch, &file->branches) {
        if (!branch->condition ||
            !memmem(branch->condition, strlen(branch->condition), macro.data, macro.length))
            continue;

        Pieces words = lex_pieces(arena, str(branch->condition));
        bool is_only_asked_for = false;

        vec_each (word, &words) {
            if (str_equal(word->text, macro) && !is_only_asked_for)
                return true;
            if (!str_is(word->text, "("))
                is_only_asked_for = str_is(word->text, "defined");
        }
    }
    return false;
}

/* Neither C nor an #if can read the wrapper. */
static bool may_wrap_in_macro(const Unit *unit, TokenId sign)
{
    Str macro = token_text(unit->source, directive_of(unit->source, sign)->span.first + 2);

    vec_each (reader, &unit->file->reached_by)
        if (is_in_a_condition(unit->arena, *reader, macro))
            return false;
    return is_read_by_nvcc(unit) && !is_read_as_c(unit);
}

static void check_shift(Search *search, TokenId sign)
{
    Unit *unit = search->flow.unit;
    Span mask = mask_of(unit->source, sign);
    Span count = mask.first ? count_of(unit->source, sign) : mask;

    if (!count.last || !needs_wrapping(search, mask, count) ||
        (scope_of(unit->source, sign)->is_host && is_read_as_c(unit)) ||
        (in_macro_body(unit->source, sign) && !may_wrap_in_macro(unit, sign)))
        return;
    insert_before(unit, mask.first, "cu2hip_shifted(");
    insert_after(unit, mask.last, ")");
    need_header(unit, sign, "shifted.h");
}

void rewrite_mask_shifts(Unit *unit)
{
    const Source *source = unit->source;
    Arena scratch = {0};
    Search search = {.flow = {.unit = unit, .arena = &scratch}};

    /* There a mask has 64 bits, and native_warps.c sees to it. */
    if (unit->settings->native_warp)
        return;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);

        if (token->text.length == 2 && str_is_one_of(token->text, "<< >>") &&
            (token->directive ? in_macro_body(source, id) : scope_of(source, id)->is_device))
            check_shift(&search, id);
    }
    arena_free(&scratch);
}
