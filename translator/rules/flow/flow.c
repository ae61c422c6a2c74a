/* Finds the function of a call and the definition of a name. */
#include "rules/flow/flow.h"

#include "rules/flow/traits.h"
#include "survey/signatures.h"
#include "syntax/reach_index.h"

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
    FileSet files = found ? (FileSet){0} : files_outlining(unit, name);

    each_file_in (file, &files) {
        if (found)
            break;
        found = map_get_hashed((const Map *)((const char *)outline_of(unit, *file) + member), name,
                               hash);
    }
    return found;
}

const Function *find_function(Unit *unit, Str name)
{
    return find_in_outlines(unit, offsetof(Outline, function_by_name), name);
}

static void add_functions_of(Flow *flow, ProjectFile *file, Str name, Functions *found)
{
    for (const Function *function = map_get(&outline_of(flow->unit, file)->function_by_name, name);
         function && found->count < MOST_OVERLOADS; function = function->same_name)
        vec_push(flow->unit->arena, found, function);
}

static bool is_defined_in(const FileSet *files, const Signature *declared)
{
    each_file_in (file, files)
        for (const Signature *other = first_signature(*file, declared->name_hash, 0);
             other && other <= vec_last(&(*file)->signatures) &&
             other->name_hash == declared->name_hash;
             other++)
            if (other->is_definition && other->owner_hash == declared->owner_hash &&
                other->parameter_count == declared->parameter_count)
                return true;
    return false;
}

static bool is_only_declared(Unit *unit, uint32_t name_hash)
{
    FileSet files = headers_declaring(unit, name_hash);

    each_file_in (file, &files)
        for (const Signature *each = first_signature(*file, name_hash, 0);
             each && each <= vec_last(&(*file)->signatures) && each->name_hash == name_hash; each++)
            if (!each->is_definition && !is_defined_in(&files, each))
                return true;
    return false;
}

/* A destructor's signature goes by the name of its class. */
static void add_functions_elsewhere(Flow *flow, Str name, Functions *found)
{
    Unit *unit = flow->unit;
    Str bare = str_slice(name, str_starts_with(name, "~"), name.length);
    uint32_t hash = str_hash(bare);
    const ProjectFiles *units = map_get(&unit->project->units_by_function, key_of_hash(&hash));
    size_t known = found->count;

    if ((!units && !unit->settings->has_unseen_units) || !is_only_declared(unit, hash))
        return;
    for (size_t i = 0; units && i < units->count && found->count < MOST_OVERLOADS; i++)
        if (!file_reaches(unit->file, units->items[i]))
            add_functions_of(flow, units->items[i], name, found);
    if (found->count == known)
        vec_push(unit->arena, &unit->undefined_functions, str_copy(unit->arena, bare));
}

Functions find_functions(Flow *flow, Str name)
{
    Unit *unit = flow->unit;
    Functions *found = map_get(&unit->functions_by_name, name);

    if (found)
        return *found;
    found = arena_new(unit->arena, Functions, 1);
    map_put(unit->arena, &unit->functions_by_name, str(str_copy(unit->arena, name)), found);

    FileSet files = files_outlining(unit, name);

    each_file_in (file, &files)
        add_functions_of(flow, *file, name, found);
    add_functions_elsewhere(flow, name, found);
    return *found;
}

bool names_shared_memory(Flow *flow, const Node *name)
{
    if (name->variable || name->is_resolved)
        return name->variable ? name->variable->is_shared : name->is_shared;
    return !role_of_function(name->text) && !str_is_one_of(name->text, BUILT_IN_INDICES) &&
           find_in_outlines(flow->unit, offsetof(Outline, shared), name->text);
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

    Expression call = frame->call ? (Expression){frame->call, frame->caller} : frame->launch;

    if (!parameter->parameter || !call.node || frame->function != parameter->owner)
        return (Expression){0};
    if (parameter->parameter == THIS_OBJECT)
        return part(call, call.node->left->kind == NODE_MEMBER ? call.node->left->left : NULL);

    const Node *given = argument_of(call.node, parameter->parameter - 1);

    return given ? part(call, given) : (Expression){parameter->fallback, frame};
}

static Expression definition_of_name(Flow *flow, Expression name)
{
    const Variable *variable = name.node->variable;

    if (!variable && name.node->is_resolved)
        return (Expression){0};
    if (!variable)
        return part(name,
                    find_in_outlines(flow->unit, offsetof(Outline, constants), name.node->text));
    if (variable->parameter && !variable->assignments)
        return argument_for(name.frame, variable);
    return (Expression){only_value(variable), frame_holding(name.frame, variable)};
}

/* The operand of a helper's only return, which ends it. */
static Expression result_of_call(Flow *flow, Expression call)
{
    if (str_is(callee_name(call.node), "__builtin_expect"))
        return part(call, call.node->right);

    Frame *callee = enter_call(flow, call);
    const Node *result = callee ? last_result(callee->function) : NULL;

    return (Expression){result && count_returns(callee->function->body) == 1 ? result : NULL,
                        callee};
}

static const Node *find_first_value(const Node *list, const Field *field)
{
    each_in_list (item, list->left) {
        const Node *found = item->kind == NODE_LIST ? find_first_value(item, field) : NULL;

        if (found || (item->kind == NODE_FIELD && item->field == field))
            return found ? found : item->left;
    }
    return NULL;
}

/* Within a constructor, `*this` is bound to nothing. */
Expression definition_of_member(Flow *flow, Expression member)
{
    const Field *field = member.node->field;

    if (!field || field->is_changed)
        return (Expression){0};

    Expression made = resolve(flow, part(member, member.node->left));
    const Variable *variable = made.node->kind == NODE_NAME ? made.node->variable : NULL;
    Frame *maker = made.node->kind == NODE_CALL ? enter_call(flow, made) : NULL;

    if (variable && variable->parameter == THIS_OBJECT)
        maker = frame_holding(made.frame, variable);
    if (maker)
        made = (Expression){maker->function->body, maker};
    return part(made, made.node->kind == NODE_LIST ? find_first_value(made.node, field) : NULL);
}

/* `*&x` is `x`. */
static Expression definition_of_pointee(Flow *flow, Expression pointee)
{
    Expression pointer = resolve(flow, part(pointee, pointee.node->left));

    return part(pointer, is_operation(pointer.node, NODE_UNARY, "&") ? pointer.node->left : NULL);
}

static Expression definition_of_bound_part(Flow *flow, Expression bound)
{
    Expression whole = resolve(flow, part(bound, bound.node->left));
    const Node *item = whole.node->kind == NODE_LIST ? whole.node->left : NULL;

    for (int64_t index = bound.node->right->number; item && index > 0; index--)
        item = item->next;
    return part(whole, item && item->kind == NODE_FIELD ? item->left : item);
}

static Expression resolve_once(Flow *flow, Expression expression)
{
    const Node *node = expression.node;

    if (node->kind == NODE_NAME)
        return definition_of_name(flow, expression);
    if (node->kind == NODE_CALL)
        return result_of_call(flow, expression);
    if (node->kind == NODE_MEMBER)
        return definition_of_member(flow, expression);
    if (is_operation(node, NODE_INDEX, BOUND_PART))
        return definition_of_bound_part(flow, expression);
    if (is_operation(node, NODE_UNARY, "*"))
        return definition_of_pointee(flow, expression);
    if (node->kind == NODE_LIST && node->left && !node->left->next && !node->is_aggregate)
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

        if (node->library_class && strstr(node->library_class, text))
            return true;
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
        (count > function->parameter_count && !function->is_variadic))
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

/* Of those that suit as well, a wary flow takes one that does more with other threads. */
static const Function *choose_overload(Flow *flow, Expression call)
{
    Functions all = find_functions(flow, callee_name(call.node));
    const Function *best = NULL;
    int best_rank = 0;

    vec_each (function, &all) {
        int rank = *function == call.frame->function ? 0 : suitability(flow, call, *function);

        if (rank)
            rank = 2 * rank + ((*function)->file == call.frame->function->file);
        if (rank && flow->is_wary && all.count > 1)
            rank += 16 * (int)(traits_of(flow, *function) & TRAITS_OF_LOCKSTEP) +
                    (traits_of(flow, *function) & TRAIT_SWAPS ? 8 : 0);
        if (rank && rank >= best_rank) {
            best = *function;
            best_rank = rank;
        }
    }
    return best;
}

/* The frame whose variables a lambda from libclang sees, if it is among the callers. */
static Frame *find_definer(Frame *frame, const Function *lambda)
{
    for (; frame; frame = frame->caller ? frame->caller : frame->launch.frame)
        for (const Function *outer = lambda->enclosing; outer; outer = outer->enclosing)
            if (frame->function == outer)
                return frame;
    return NULL;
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
    const Function *known = call.node->function;
    Frame frame = {.call = call.node,
                   .caller = call.frame,
                   .is_on_host = call.frame->is_on_host,
                   .depth = call.frame->depth + 1};

    /* A project's own atomicAdd or __shfl_sync, for a further type, has the role of CUDA's. */
    if ((call.node->is_resolved && !known) ||
        (callee->kind == NODE_NAME && !callee->variable &&
         (str_starts_with(callee->text, "__") || str_starts_with(callee->text, "atomic")) &&
         role_of_function(callee->text)))
        return frame;
    if (known && known->body) {
        frame.function = known;
        frame.definer = find_definer(call.frame, known);
        return frame;
    }
    if (callee->kind == NODE_MEMBER || (callee->kind == NODE_NAME && !callee->variable)) {
        frame.function = choose_overload(flow, call);
        if (!frame.function && flow->stand_in &&
            traits_of_call(flow, call.node) == TRAIT_CALLS_BACK)
            frame.function = flow->stand_in;
        return frame;
    }

    Expression lambda = resolve(flow, part(call, callee));

    if (lambda.node->kind == NODE_LAMBDA && lambda.node->function->body) {
        frame.function = lambda.node->function;
        frame.definer = lambda.frame;
    } else if (callee->kind != NODE_LAUNCH) {
        frame.function = flow->stand_in;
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

static bool are_lists_same(Flow *flow, Expression a, Expression b)
{
    for (; a.node && b.node; a.node = a.node->next, b.node = b.node->next)
        if (!are_same(flow, a, b))
            return false;
    return !a.node && !b.node;
}

bool are_same(Flow *flow, Expression a, Expression b)
{
    a = resolve(flow, a);
    b = resolve(flow, b);

    const Node *one = a.node, *other = b.node;

    if (one == other && a.frame == b.frame)
        return true;
    if (one->kind != other->kind || !str_equal(one->text, other->text) || one->condition ||
        one->kind == NODE_OTHER || one->kind == NODE_LAMBDA || ++flow->steps > MOST_STEPS)
        return false;
    if (one->kind == NODE_NUMBER)
        return one->number == other->number;
    if (one->kind == NODE_NAME)
        return one->variable == other->variable &&
               (!one->variable ||
                frame_holding(a.frame, one->variable) == frame_holding(b.frame, one->variable));
    flow->depth++;

    bool holds = flow->depth < DEEPEST_TREE &&
                 are_lists_same(flow, part(a, one->left), part(b, other->left)) &&
                 are_lists_same(flow, part(a, one->right), part(b, other->right));

    flow->depth--;
    return holds;
}
