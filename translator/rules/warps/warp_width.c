/* Code that counts on another width of the warp than it will get: on 32 lanes under --warp=native,
 * and otherwise on the hardware's, where it is written for HIP and left alone. */

#include "syntax/outline.h"
#include "rules/rules.h"
#include "survey/gpus.h"

enum { DEEPEST_DEFINITION = 4 };

/* Whether a name has the word in it, in any case. */
static bool has_word(Str name, const char *word)
{
    for (size_t at = 0; at + strlen(word) <= name.length; at++)
        if (strncasecmp(name.data + at, word, strlen(word)) == 0)
            return true;
    return false;
}

/* The number in `#define NAME 32` or `NAME = 32;`, where the name is about a warp's width. */
static uint64_t width_defined_at(const Source *source, TokenId name)
{
    const Directive *line = directive_of(source, name);
    bool is_macro = line->kind == DIRECTIVE_DEFINE && name == line->span.first + 2;
    TokenId value = is_macro ? line->body : next_token(source, next_token(source, name));
    Str text = token_text(source, name);
    uint64_t width = 0;

    if (!is_macro && !token_is(source, next_token(source, name), "="))
        return 0;
    value += token_is(source, value, "(");
    if (token_at(source, value)->kind != TOKEN_NUMBER ||
        has_word(text, "warps") != has_word(text, "warpsize") ||
        !(has_word(text, "warp") || has_word(text, "lanes") || has_word(text, "wave")) ||
        (next_token(source, value) &&
         !token_is_one_of(source, next_token(source, value), "; , ) } >")))
        return 0;
    return integer_literal_value(token_text(source, value), &width) ? width : 0;
}

/* ---- Code that is written for HIP ---- */

static const char hardware_widths[] =
    "warpSize __AMDGCN_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE__ __builtin_amdgcn_wavefrontsize "
    "__lane_id __ballot __ballot_sync __activemask __any __all __any_sync __all_sync";

/* A shuffle that is given its width does not depend on the hardware's. */
static bool shuffles_whole_wave(Unit *unit, TokenId name)
{
    Str text = token_text(unit->source, name);
    TokenId open = next_token(unit->source, name);

    return str_starts_with(text, "__shfl") && token_is(unit->source, open, "(") &&
           split_at_commas(unit->arena, unit->source, inside_of(unit->source, open)).count <
               3u + str_ends_with(text, "_sync");
}

static bool counts_on_hardware(Unit *unit, TokenId id)
{
    const Source *source = unit->source;

    if (width_defined_at(source, id) == 64)
        return true;
    if (token_at(source, id)->directive && !in_macro_body(source, id))
        return false;
    return !token_is_one_of(source, previous_token(source, id), ". -> ::") &&
           (token_is_one_of(source, id, hardware_widths) || shuffles_whole_wave(unit, id));
}

static void report_ported_widths(Unit *unit)
{
    const Source *source = unit->source;

    for (TokenId id = 1; id < source->tokens.count; id++) {
        uint32_t branch = token_at(source, id)->branch;

        if (unit->file->branches.items[branch].is_ported && is_identifier(source, id) &&
            counts_on_hardware(unit, id))
            report(
                unit, id,
                (Report){.id = DIAG_HARDWARE_WARP, .is_about_ported = true, .is_device_only = true},
                "'%.*s' is in code for HIP, which stays as it is and may see 64 lanes; the "
                "translated code around it has warps of 32",
                STR_ARG(token_text(source, id)));
    }
}

/* ---- What is left of 32 under --warp=native ---- */

typedef struct {
    bool is_found;
    int depth;
} Mention;

static bool find_threads(void *context, const Node *node)
{
    Mention *mention = context;
    const Variable *variable = node->kind == NODE_NAME ? node->variable : NULL;

    if (node->kind == NODE_NAME || node->kind == NODE_MEMBER)
        mention->is_found |=
            str_is_one_of(node->text, "threadIdx blockDim thread_rank tid __clz __ffs") ||
            has_word(node->text, "lane") || has_word(node->text, "threads") ||
            has_word(node->text, "blocksize") || has_word(node->text, "block_size");
    const Assignment *first = variable ? variable->assignments : NULL;

    while (first && first->earlier)
        first = first->earlier;
    if (first && mention->depth < DEEPEST_DEFINITION) {
        mention->depth++;
        visit_tree(first->value, find_threads, mention);
        mention->depth--;
    }
    return node->kind != NODE_INDEX && !mention->is_found;
}

static bool is_about_threads(const Node *node)
{
    Mention mention = {0};

    visit_tree(node, find_threads, &mention);
    return mention.is_found;
}

static bool is_number(const Node *node, int64_t number)
{
    return node && node->kind == NODE_NUMBER && node->number == number;
}

static bool spells_32_lanes(const Node *binary, const Node *number)
{
    static const struct {
        int64_t number;
        const char *operators;
    } spellings[] = {{32, "/ % < >= - += *"}, {31, "& == != - <= >"}, {5, ">> <<"}};

    for (size_t row = 0; row < COUNT_OF(spellings); row++)
        if (is_number(number, spellings[row].number) &&
            str_is_one_of(binary->text, spellings[row].operators))
            return true;
    return false;
}

static void report_32(Unit *unit, TokenId site, const char *what)
{
    report(unit, site, (Report){.id = DIAG_ASSUMES_32_LANES}, "%s, but a warp may have 64 lanes",
           what);
}

static bool names_warps(const Node *node)
{
    return node->kind == NODE_NAME && has_word(node->text, "warp") &&
           !str_is(node->text, "warpSize");
}

/* Any thread's index may be scaled by 32, so a product counts only beside a warp's. */
static void check_arithmetic(Unit *unit, const Node *binary)
{
    const Node *number = binary->left->kind == NODE_NUMBER ? binary->left : binary->right;
    const Node *other = number == binary->left ? binary->right : binary->left;

    if (!number || !other || !spells_32_lanes(binary, number))
        return;
    if (str_is_one_of(binary->text, "* <<") ? names_warps(other) : is_about_threads(other))
        report_32(
            unit, number->site,
            format(unit->arena, "this %lld counts on warps of 32", (long long)number->number));
}

typedef struct {
    Unit *unit;
    const Variable *distance;
} DistanceCheck;

/* The bound of a rising distance, as in `for (d = 1; d < 32; d *= 2)`. */
static bool check_bound(void *context, const Node *node)
{
    DistanceCheck *check = context;

    if (node->kind == NODE_BINARY && node->left->kind == NODE_NAME &&
        node->left->variable == check->distance &&
        ((str_is(node->text, "<") && is_number(node->right, 32)) ||
         (str_is(node->text, "<=") && is_number(node->right, 16))))
        report_32(check->unit, node->right->site, "these shuffles stop at 32 lanes");
    return true;
}

/* A shuffle with a width of its own works on segments, whatever the warp's. */
static void check_shuffle(Unit *unit, const Node *call)
{
    bool has_mask = str_ends_with(callee_name(call), "_sync");
    bool is_broadcast = str_is_one_of(callee_name(call), "__shfl __shfl_sync");
    const Node *operand = argument_of(call, 1 + has_mask);
    const Variable *variable = operand && operand->kind == NODE_NAME ? operand->variable : NULL;

    if (!operand || operand->next)
        return;
    if (is_number(operand, is_broadcast ? 31 : 16))
        report_32(unit, operand->site,
                  is_broadcast ? "lane 31 is taken for the last"
                               : "these shuffles start at half of 32 lanes");
    for (const Assignment *each = variable ? variable->assignments : NULL; each;
         each = each->earlier)
        if (!each->is_update && is_number(each->value, 16))
            report_32(unit, each->value->site, "these shuffles start at half of 32 lanes");
    if (variable)
        visit_tree(variable->owner->body, check_bound, &(DistanceCheck){unit, variable});
}

static bool check_node(void *context, const Node *node)
{
    Unit *unit = context;
    const Node *block = node->kind == NODE_LAUNCH ? argument_of(node, 1) : NULL;

    if (node->kind == NODE_BINARY || node->kind == NODE_ASSIGN)
        check_arithmetic(unit, node);
    else if (node->kind == NODE_CALL && str_starts_with(callee_name(node), "__shfl"))
        check_shuffle(unit, node);
    else if (block && block->kind == NODE_NUMBER && block->number % 64 == 32 &&
             str_contains(unit->source->bytes, "warpSize"))
        report_32(unit, block->site, "this block ends in half a wavefront");
    return true;
}

/* Libraries keep warps of 32, which a lane's number from warpSize would not match. */
static void check_name(Unit *unit, TokenId id)
{
    const Source *source = unit->source;
    uint64_t width = width_defined_at(source, id);
    const NameRow *row =
        has_word(token_text(source, id), "warp") || token_is(source, id, "mma_sync")
            ? cuda_name_at(unit, id)
            : NULL;

    if (width == 32 || (width == 5 && (has_word(token_text(source, id), "log") ||
                                       has_word(token_text(source, id), "shift"))))
        report_32(
            unit, id,
            format(unit->arena, "'%.*s' is set for warps of 32", STR_ARG(token_text(source, id))));
    else if (token_is(source, id, "mma_sync") || (row && strcmp(row->table, "cub") == 0))
        report_32(unit, id,
                  format(unit->arena, "'%.*s' works on 32 lanes at a time",
                         STR_ARG(token_text(source, id))));
}

void report_warp_width(Unit *unit)
{
    TreeSource from = tree_source_of(unit);

    if (unit->outer || !may_have_wide_waves(unit->settings))
        return;
    if (!unit->settings->native_warp) {
        report_ported_widths(unit);
        return;
    }
    from.as_written = true;

    Functions functions = read_all_code(&from);

    vec_each (function, &functions)
        visit_tree((*function)->body, check_node, unit);
    for (TokenId id = 1; id < unit->source->tokens.count; id++)
        if (is_identifier(unit->source, id))
            check_name(unit, id);
}
