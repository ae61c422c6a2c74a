/* Finds the function of a call and the definition of a name. */
#include "rules/flow/flow.h"

enum { MOST_OVERLOADS = 64, DEEPEST_CALL = 12, LONGEST_CHAIN_OF_NAMES = 32 };

/* The objects of CUDA's libraries, whose methods are never the project's. */
static const char *const library_types[] = {"atomic",    "barrier", "pipeline",
                                            "semaphore", "latch",   "thread_block"};

/* Looks in the unit's own file first. `member` is the offset of a Map in an Outline. */
static void *find_in_outlines(Unit *unit, size_t member, Str name)
{
    uint32_t hash = str_hash(name);
    void *found = map_get_hashed((const Map *)((const char *)outline_of(unit, unit->file) + member),
                                 name, hash);

    for (size_t index = 0; !found && index < unit->file->reaches.count; index++) {
        const Outline *outline = outline_of(unit, unit->file->reaches.items[index]);

        found = map_get_hashed((const Map *)((const char *)outline + member), name, hash);
    }
    return found;
}

const Function *find_function(Unit *unit, Str name)
{
    return find_in_outlines(unit, offsetof(Outline, function_by_name), name);
}

bool is_shared_outside_functions(Unit *unit, Str name)
{
    return find_in_outlines(unit, offsetof(Outline, shared), name);
}

Frame *root_frame(Flow *flow, const Function *function)
{
    Frame *frame = arena_new(flow->arena, Frame, 1);

    frame->function = function;
    return frame;
}

Frame *frame_holding(Frame *frame, const Variable *variable)
{
    while (frame->function != variable->owner && frame->definer)
        frame = frame->definer;
    return frame;
}

Expression argument_for(Frame *frame, const Variable *parameter)
{
    frame = frame_holding(frame, parameter);
    if (!parameter->parameter || !frame->call)
        return (Expression){0};

    const Node *given = argument_of(frame->call, parameter->parameter - 1);

    return given ? (Expression){given, frame->caller} : (Expression){parameter->fallback, frame};
}

static Expression definition_of_name(Flow *flow, Expression name)
{
    const Variable *variable = name.node->variable;

    if (!variable)
        return part(name,
                    find_in_outlines(flow->unit, offsetof(Outline, constants), name.node->text));
    if (variable->parameter && !variable->assignments)
        return argument_for(name.frame, variable);
    return (Expression){only_value(variable), frame_holding(name.frame, variable)};
}

static bool count_return(void *context, const Node *node)
{
    *(int *)context += node->kind == NODE_RETURN;
    return node->kind == NODE_LIST || node->kind == NODE_IF || node->kind == NODE_LOOP;
}

/* The operand of a helper's only return, which ends it. */
static Expression result_of_call(Flow *flow, Expression call)
{
    Frame *callee = enter_call(flow, call);
    const Node *last = callee ? callee->function->body->left : NULL;
    int returns = 0;

    while (last && last->next)
        last = last->next;
    if (!last || last->kind != NODE_RETURN)
        return (Expression){0};
    visit_tree(callee->function->body, count_return, &returns);
    return (Expression){returns == 1 ? last->left : NULL, callee};
}

static Expression resolve_once(Flow *flow, Expression expression)
{
    const Node *node = expression.node;

    if (node->kind == NODE_NAME)
        return definition_of_name(flow, expression);
    if (node->kind == NODE_CALL)
        return result_of_call(flow, expression);
    if (node->kind == NODE_LIST && node->left && !node->left->next)
        return part(expression, node->left);
    return (Expression){0};
}

Expression resolve(Flow *flow, Expression expression)
{
    if (flow->depth >= LONGEST_CHAIN_OF_NAMES * 8)
        return expression;
    flow->depth += 8;
    for (int step = 0; step < LONGEST_CHAIN_OF_NAMES; step++) {
        Expression definition = resolve_once(flow, expression);

        if (!definition.node || definition.node->kind == NODE_OTHER)
            break;
        expression = definition;
    }
    flow->depth -= 8;
    return expression;
}

bool type_mentions(Flow *flow, Expression expression, const char *text)
{
    for (int step = 0; expression.node && step < LONGEST_CHAIN_OF_NAMES; step++) {
        const Node *node = expression.node;

        if (node->kind == NODE_NAME && node->variable) {
            if (str_contains(node->variable->type, text))
                return true;
            expression = definition_of_name(flow, expression);
        } else if (node->kind == NODE_NAME || node->kind == NODE_MEMBER) {
            return str_contains(node->text, text);
        } else {
            expression.node = node->left;
        }
    }
    return false;
}

static bool is_library_object(Flow *flow, Expression object)
{
    for (size_t index = 0; index < COUNT_OF(library_types); index++)
        if (type_mentions(flow, object, library_types[index]))
            return true;
    return false;
}

/* How well a function suits a call; 0 if it cannot be the one. Types are not known, so only the
 * number of arguments and the name of a class can tell. */
static int suitability(Flow *flow, Expression call, const Function *function)
{
    const Node *callee = call.node->left;
    int count = count_arguments(call.node);

    if (function->is_kernel || count < function->required_count ||
        count > function->parameter_count)
        return 0;
    if (callee->kind != NODE_MEMBER)
        return 1 + (!function->owner.length) +
               2 * (function->owner.length &&
                    str_equal(function->owner, call.frame->function->owner));
    if (!function->owner.length)
        return 0;
    if (type_mentions(flow, part(call, callee->left), function->owner.data))
        return 2;
    return !is_library_object(flow, part(call, callee->left));
}

static const Function *choose_overload(Flow *flow, Expression call)
{
    const Function *best = NULL;
    int best_suitability = 1;
    int left = MOST_OVERLOADS;

    for (const Function *function = find_function(flow->unit, callee_name(call.node));
         function && left > 0; function = function->same_name, left--) {
        int found = suitability(flow, call, function);

        if (found >= best_suitability && function != call.frame->function) {
            best = function;
            best_suitability = found;
        }
    }
    return best;
}

static bool is_being_called(const Frame *frame, const Function *function)
{
    for (; frame; frame = frame->caller)
        if (frame->function == function)
            return true;
    return false;
}

/* The function goes into the frame's `function`, which stays NULL if there is none. */
static Frame find_callee(Flow *flow, Expression call)
{
    const Node *callee = call.node->left;
    Frame frame = {.call = call.node, .caller = call.frame, .depth = call.frame->depth + 1};

    if (callee->kind == NODE_MEMBER || (callee->kind == NODE_NAME && !callee->variable)) {
        /* A project's own atomicAdd or __shfl_sync, for a further type, has the role of CUDA's. */
        bool is_cudas =
            callee->kind == NODE_NAME && role_of_function(callee->text) &&
            (str_starts_with(callee->text, "__") || str_starts_with(callee->text, "atomic"));

        frame.function = is_cudas ? NULL : choose_overload(flow, call);
        return frame;
    }

    Expression lambda = resolve(flow, part(call, callee));

    if (lambda.node->kind == NODE_LAMBDA && lambda.node->function->body) {
        frame.function = lambda.node->function;
        frame.definer = lambda.frame;
    }
    return frame;
}

Frame *enter_call(Flow *flow, Expression call)
{
    vec_each (known, &call.frame->callees)
        if ((*known)->call == call.node)
            return *known;

    Frame found = find_callee(flow, call);

    if (!found.function || found.depth > DEEPEST_CALL ||
        is_being_called(call.frame, found.function))
        return NULL;

    Frame *frame = arena_new(flow->arena, Frame, 1);

    *frame = found;
    vec_push(flow->arena, &call.frame->callees, frame);
    return frame;
}

Role role_of_call(Flow *flow, Expression call)
{
    const Node *callee = call.node->left;
    Role role = ROLE_NONE;

    if (callee->kind == NODE_MEMBER)
        role = role_of_method(callee->text);
    else if (callee->kind == NODE_NAME && !callee->variable)
        role = role_of_function(callee->text);
    return role && !enter_call(flow, call) ? role : ROLE_NONE;
}

static bool are_lists_alike(const Node *a, const Node *b)
{
    for (; a && b; a = a->next, b = b->next)
        if (!are_alike(a, b))
            return false;
    return !a && !b;
}

bool are_alike(const Node *a, const Node *b)
{
    if (a == b)
        return true;
    if (a->kind != b->kind || a->kind == NODE_OTHER || a->kind == NODE_LAMBDA ||
        !str_equal(a->text, b->text))
        return false;
    if (a->kind == NODE_NUMBER)
        return a->number == b->number;
    if (a->kind == NODE_NAME && a->variable != b->variable)
        return false;
    return are_lists_alike(a->condition, b->condition) && are_lists_alike(a->left, b->left) &&
           are_lists_alike(a->right, b->right);
}
