#include "rules/flow/traits.h"

enum { DEEPEST_HELPER = 32 };

typedef struct {
    Flow *flow;
    const Function *function; /* NULL where it stands for all those of a name. */
    unsigned traits;
} Finder;

static unsigned traits_of_role(Role role)
{
    if (role == ROLE_BARRIER || role == ROLE_IDLE_BARRIER)
        return TRAIT_HAS_BARRIER;
    if (role >= ROLE_GROUP_SYNC && role <= ROLE_MEETING)
        return role == ROLE_GROUP_SYNC ? TRAITS_OF_MEETING : TRAIT_MEETS;
    if (role >= ROLE_WRITE && role <= ROLE_COMPARE_AND_SWAP)
        return TRAIT_STORES | (role >= ROLE_EXCHANGE ? TRAIT_SWAPS : 0);
    if (role == ROLE_WAIT || role == ROLE_ACQUIRE)
        return TRAIT_MAY_WAIT;
    if (role >= ROLE_FENCE && role <= ROLE_END_TURNS)
        return TRAIT_ORDERS;
    return role == ROLE_DEVICE_RUNTIME ? TRAIT_LAUNCHES : 0;
}

static unsigned traits_of_builtin(Str name)
{
    return traits_of_role(role_of_function(name)) | traits_of_role(role_of_method(name)) |
           (role_of_method(name) == ROLE_BARRIER ? TRAIT_MAY_WAIT : 0) |
           (shifts_down(name) ? TRAIT_SHIFTS_DOWN : 0);
}

bool swaps(Str name)
{
    return traits_of_builtin(name) & TRAIT_SWAPS;
}

static unsigned traits_of_name(Flow *flow, Str name)
{
    Finder *finder = map_get(flow->traits, name);

    if (finder)
        return finder->traits;
    finder = arena_new(flow->unit->arena, Finder, 1);
    finder->traits = traits_of_builtin(name);
    map_put(flow->unit->arena, flow->traits, name, finder);

    Functions all = find_functions(flow, name);

    if (!all.count && !finder->traits && !find_name_row(name))
        finder->traits = TRAIT_CALLS_BACK; /* It may be a template's parameter, or a pointer. */
    vec_each (function, &all)
        finder->traits |= traits_of(flow, *function);
    return finder->traits;
}

/* A parameter that is called may be a lambda that does anything. */
unsigned traits_of_call(Flow *flow, const Node *call)
{
    const Node *callee = call->left;

    if (call->function && call->function->body)
        return traits_of_builtin(callee->text) | traits_of(flow, call->function);
    if (call->is_resolved && !call->function)
        return traits_of_builtin(callee->text);
    if (callee->kind != NODE_MEMBER && (callee->kind != NODE_NAME || callee->variable))
        return TRAIT_CALLS_BACK;
    return traits_of_name(flow, callee->text);
}

static bool recurses(const Function *function, const Node *call)
{
    const Node *constant = call->left->kind == NODE_NAME ? call->left->right : NULL;

    return constant && constant->kind == NODE_BINARY &&
           str_equal(callee_name(call), function->name);
}

static bool find_traits(void *context, const Node *node)
{
    Finder *finder = context;

    if (node->kind == NODE_CALL)
        finder->traits |= traits_of_call(finder->flow, node) |
                          (recurses(finder->function, node) ? TRAIT_RECURSES : 0);
    else if (node->kind == NODE_LIST && node->text.length)
        finder->traits |= traits_of_name(finder->flow, node->text) & ~TRAIT_CALLS_BACK;
    else if (node->kind == NODE_IF)
        finder->traits |= TRAIT_BRANCHES;
    else if (node->kind == NODE_LOOP)
        finder->traits |= TRAIT_BRANCHES | (may_be_spin_loop(node) ? TRAIT_MAY_WAIT : 0);
    else if (node->kind == NODE_ASSIGN && !changes_own_variable(node))
        finder->traits |= TRAIT_STORES;
    else if (node->kind == NODE_LAUNCH)
        finder->traits |= TRAIT_LAUNCHES;
    else if (node->kind == NODE_NAME && names_shared_memory(finder->flow, node))
        finder->traits |= TRAIT_SHARES;
    return true;
}

/* One that calls itself sees what is known so far, and so has its name until it is done. */
unsigned traits_of(Flow *flow, const Function *function)
{
    Finder *finder = map_get(flow->traits, (Str){(const char *)&function, sizeof(Function *)});

    if (finder || flow->helper_depth > DEEPEST_HELPER)
        return finder ? finder->traits : 0;
    finder = arena_new(flow->unit->arena, Finder, 1);
    *finder = (Finder){flow, function, function->has_local_methods ? TRAIT_HAS_LOCAL_METHODS : 0};
    map_put(flow->unit->arena, flow->traits,
            (Str){(const char *)&finder->function, sizeof(Function *)}, finder);
    flow->helper_depth++;
    visit_tree(function->body, find_traits, finder);
    flow->helper_depth--;

    Finder *of_name = function->is_lambda ? NULL : map_get(flow->traits, function->name);

    if (of_name)
        of_name->traits |= finder->traits;
    return finder->traits;
}
