/* Takes expressions apart into the terms through which a mask could pass. */
#include "rules/flow/builtins.h"
#include "rules/warps/mask_terms.h"

static const char mask_makers[] =
    "__ballot_sync __ballot __activemask __match_any_sync __match_all_sync";
static const char bit_counters[] =
    "__popc __ffs __clz __brev __fns __builtin_popcount __builtin_ffs __builtin_ctz";
static const char wide_or_boolean_takers[] = "__popcll __ffsll __clzll __ballot __any __all assert";

static void add_terms(const MaskSearch *search, Terms *terms, const Node *node, bool is_anded);

/* What an earlier run has translated still makes and takes masks, for the code that joins it now.
 */
static Str original_name(const MaskSearch *search, Str name)
{
    if (!str_starts_with(name, WAVE_PREFIX))
        return name;
    return str(format(search->from->arena, "__%.*s",
                      STR_ARG(str_slice(name, strlen(WAVE_PREFIX), name.length))));
}

static bool is_widened_bit_function(Str name)
{
    return str_starts_with(name, WAVE_PREFIX) &&
           str_is_one_of(str_slice(name, strlen(WAVE_PREFIX), name.length),
                         "not popc ffs clz brev fns popcount ctz");
}

static void add_term(const MaskSearch *search, Terms *terms, TermKind kind, const Node *node)
{
    vec_push(search->from->arena, terms, (Term){.kind = kind, .node = node});
}

static void add_carrier(const MaskSearch *search, Terms *terms, Carrier *carrier, const Node *node)
{
    if (!carrier)
        add_term(search, terms, TERM_FOREIGN, node);
    else if (!carrier->is_opaque)
        vec_push(search->from->arena, terms, (Term){TERM_CARRIER, node, carrier});
}

static bool is_literal(const Node *node)
{
    if (node->kind == NODE_UNARY && str_is_one_of(node->text, "~ -"))
        return node->left->kind == NODE_NUMBER;
    return node->kind == NODE_NUMBER ||
           (node->kind == NODE_NAME && str_is_one_of(node->text, "UINT_MAX UINT32_MAX"));
}

static bool is_one(const Node *node)
{
    return node->kind == NODE_NUMBER && node->number == 1;
}

/* Translated code has a mark round what it shifts, which changes neither value nor type. */
static const Node *without_mark(const Node *node)
{
    bool is_marked = node->kind == NODE_CALL && str_is(callee_name(node), "cu2hip_shifted");

    return is_marked && node->right ? node->right : node;
}

/* `x & 1` is a truth value, and `x - 1` keeps the nature of x. */
static void add_binary(const MaskSearch *search, Terms *terms, const Node *node)
{
    bool is_and = str_is(node->text, "&");

    if (str_is_one_of(node->text, "& | ^") && !(is_and && is_one(node->right))) {
        add_terms(search, terms, node->left, is_and);
        add_terms(search, terms, node->right, is_and);
    } else if (str_is(node->text, "<<") && without_mark(node->left)->kind == NODE_NUMBER) {
        add_term(search, terms, TERM_SHIFTED, without_mark(node->left));
    } else if (str_is_one_of(node->text, "<< >>") ||
               (str_is_one_of(node->text, "- +") && is_one(node->right))) {
        add_terms(search, terms, without_mark(node->left), false);
    }
}

static void add_call(const MaskSearch *search, Terms *terms, const Node *call)
{
    Str name = original_name(search, callee_name(call));
    Carrier *result = carrier_of_slot(search, name, 0);

    if (str_is_one_of(name, mask_makers) || str_is(callee_name(call), WAVE_PREFIX "not"))
        add_term(search, terms, TERM_MASK, call);
    else if (role_of_function(name) == ROLE_SHUFFLE)
        add_terms(search, terms, argument_of(call, 1), false);
    else if (str_is(name, "__brev"))
        add_terms(search, terms, call->right, false);
    else if (!is_widened_bit_function(callee_name(call)))
        add_carrier(search, terms, result, call);
}

static void add_place(const MaskSearch *search, Terms *terms, const Node *node)
{
    const Node *whole = node;

    while (whole->kind == NODE_INDEX)
        whole = whole->left;

    const Variable *variable = whole->kind == NODE_NAME ? whole->variable : NULL;
    Carrier *carrier = variable ? carrier_of_variable(search, variable) : NULL;

    /* Widening an array that others size or copy would move its elements. */
    if (whole != node && !(variable && variable->is_array))
        carrier = NULL;
    else if (!variable && !str_is_one_of(node->text, "x y z w *"))
        carrier = carrier_of_name(search, node->text);
    add_carrier(search, terms, carrier, node);
}

static void add_terms(const MaskSearch *search, Terms *terms, const Node *node, bool is_anded)
{
    if (!node)
        return;
    if (node->cast)
        add_term(search, terms, TERM_CAST, node);
    if (is_literal(node)) {
        add_term(search, terms, TERM_LITERAL, node);
    } else if (node->kind == NODE_NAME && str_is(node->text, FULL_MASK)) {
        add_term(search, terms, TERM_MASK, node);
    } else if (node->kind == NODE_BINARY) {
        add_binary(search, terms, node);
    } else if (node->kind == NODE_CALL) {
        add_call(search, terms, node);
    } else if (node->kind == NODE_UNARY && str_is_one_of(node->text, "~ -")) {
        if (!is_anded && str_is(node->text, "~"))
            add_term(search, terms, TERM_INVERTED, node);
        add_terms(search, terms, node->left, is_anded);
    } else if (node->kind == NODE_NAME || node->kind == NODE_MEMBER || node->kind == NODE_INDEX ||
               (node->kind == NODE_UNARY && str_is(node->text, "*"))) {
        add_place(search, terms, node);
    } else if (node->kind == NODE_IF) {
        add_terms(search, terms, node->left, is_anded);
        add_terms(search, terms, node->right, is_anded);
    } else if (node->kind == NODE_ASSIGN ||
               (node->kind == NODE_LIST && node->left && !node->left->next)) {
        add_terms(search, terms, node->left, is_anded);
    }
}

static void meet_as(const MaskSearch *search, Term term, const Node *value, bool is_anded)
{
    Terms terms = {0};

    if (term.kind != TERM_CARRIER || (term.carrier && !term.carrier->is_opaque))
        vec_push(search->from->arena, &terms, term);
    add_terms(search, &terms, value, is_anded);
    meet(search, terms);
}

void meet_value(const MaskSearch *search, Carrier *carrier, const Node *value)
{
    meet_as(search, (Term){.kind = TERM_CARRIER, .carrier = carrier}, value, false);
}

static void meet_argument(const MaskSearch *search, const Node *call, int index)
{
    const Node *callee = call->left->kind == NODE_LAUNCH ? call->left->left : call->left;
    const Node *argument = argument_of(call, index);
    Str name = original_name(search, callee->text);
    Role role = role_of_function(name);
    bool is_warp_function = role >= ROLE_SHUFFLE && role <= ROLE_MEETING;
    Carrier *parameter = carrier_of_slot(search, callee->text, index + 1);

    if (without_mark(call) != call)
        return;
    if ((is_warp_function || is_widened_bit_function(callee->text)) && index == 0)
        meet_as(search, (Term){.kind = TERM_MASK, .node = call}, argument, true);
    else if (str_is_one_of(callee->text, bit_counters) && index == 0)
        meet_as(search, (Term){.kind = TERM_COUNTED, .node = call}, argument, true);
    else if (parameter || (is_warp_function && !str_starts_with(name, "__reduce")) ||
             str_is_one_of(name, wide_or_boolean_takers))
        meet_value(search, parameter, argument);
    else
        meet_as(search, (Term){.kind = TERM_FOREIGN, .node = call}, argument, false);
}

static void meet_sides(const MaskSearch *search, const Node *node)
{
    bool is_and = node->text.data[0] == '&';
    Terms terms = {0};

    add_terms(search, &terms, node->left, is_and);
    if (!is_and || !is_one(node->right))
        add_terms(search, &terms, node->right, is_and);
    meet(search, terms);
}

/* What goes into braces, or to a constructor, cannot be followed. */
static void meet_elements(const MaskSearch *search, const Node *list)
{
    each_in_list (element, list->left)
        if (list->left->next)
            meet_as(search, (Term){.kind = TERM_FOREIGN, .node = element}, element, false);
}

bool find_meetings(void *context, const Node *node)
{
    MaskSearch *search = context;

    if (node->kind == NODE_CALL)
        for (int index = 0; argument_of(node, index); index++)
            meet_argument(search, node, index);
    else if ((node->kind == NODE_ASSIGN && str_is_one_of(node->text, "= &= |= ^=")) ||
             (node->kind == NODE_BINARY && str_is_one_of(node->text, "== != & | ^")))
        meet_sides(search, node);
    else if (node->kind == NODE_RETURN)
        meet_value(search, carrier_of_slot(search, search->function->name, 0), node->left);
    else if (node->kind == NODE_LIST && node->is_initialiser)
        meet_elements(search, node);
    else if (node->kind == NODE_LAMBDA)
        search_function(search, node->function);
    return node->kind != NODE_LAMBDA;
}
