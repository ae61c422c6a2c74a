/* Evaluates trees. What is not known to vary among threads is taken not to, so that no alarm
 * rests on a guess. */
#include "rules/flow/values.h"

#include "syntax/clang/ask.h"

enum { DEEPEST_EVALUATION = 160 };

/* Of a block whose launch is not known: the least that has two warps. */
enum { SAMPLE_BLOCK_WIDTH = 64 };

static Value sample(int64_t constant, int hidden_grain)
{
    return (Value){.certainty = VALUE_SAMPLE, .constant = constant, .hidden_grain = hidden_grain};
}

static Value open_value(void)
{
    return (Value){.hidden_grain = MOST_THREADS, .is_open = true};
}

static Value with_constant(Flow *flow, Value value, const char *operation, int64_t constant)
{
    return combine_values(flow, str(operation), value, exactly(constant));
}

static Value thread_numbers(Flow *flow)
{
    int64_t *numbers = arena_grow(flow->arena, NULL, 0, MOST_THREADS * sizeof *numbers);
    Value value = exactly(0);

    for (int thread = 0; thread < MOST_THREADS; thread++)
        numbers[thread] = thread;
    value.of_thread = thread_count(flow) > 1 ? numbers : NULL;
    return value;
}

/* `axis` is 0 for x. An unknown block is taken as one row, or as rows of one warp each. */
static Value thread_index(Flow *flow, int axis)
{
    const int sizes[] = {flow->shape.x, flow->shape.y, flow->shape.z};
    const int strides[] = {1, sizes[0], sizes[0] * sizes[1]};

    if (!flow->shape.x)
        return axis ? sample(0, axis == 1 ? warp_threads(flow) : MOST_THREADS)
                    : thread_numbers(flow);
    return with_constant(flow, with_constant(flow, thread_numbers(flow), "/", strides[axis]), "%",
                         sizes[axis]);
}

static Value block_size(const Flow *flow, int axis)
{
    const int sizes[] = {flow->shape.x, flow->shape.y, flow->shape.z};

    return flow->shape.x ? exactly(sizes[axis])
                         : sample(axis ? 1 : SAMPLE_BLOCK_WIDTH, MOST_THREADS);
}

static Value vague(Flow *flow, Expression expression)
{
    return unknown_value(grain_of(flow, value_of(flow, expression)));
}

/* ---- libclang's answers ---- */

static Value pick_answer(const Flow *flow, Integers answers)
{
    if (!answers.count)
        return open_value();
    vec_each (answer, &answers)
        if (!flow->wants_largest && *answer % WAVE_THREADS)
            return exactly(*answer);
    return exactly(*vec_last(&answers));
}

static bool can_ask_about(const Flow *flow, Expression expression)
{
    return flow->asking == ASK_EVERYTHING && !expression.node->is_resolved &&
           expression.frame->function->file == flow->unit->file;
}

static Value ask_about_name(Flow *flow, Expression expression, Str name)
{
    if (!can_ask_about(flow, expression))
        return open_value();
    return pick_answer(flow, ask_value_of_name(flow->unit, expression.node->site, name));
}

/* ---- Names ---- */

static int grain_of_conditions(Flow *flow, Frame *frame, const Condition *inner,
                               const Condition *outer)
{
    int grain = MOST_THREADS;

    for (; inner && inner != outer; inner = inner->outer)
        grain = lesser(grain, grain_of(flow, value_of(flow, (Expression){inner->test, frame})));
    return grain;
}

/* A variable that changes varies as much as all that it is given, and as the ifs that choose. */
static Value evaluate_changing(Flow *flow, Frame *frame, const Variable *variable)
{
    Expression argument = argument_for(frame, variable);
    int grain = argument.node ? grain_of(flow, value_of(flow, argument)) : MOST_THREADS;

    for (const Assignment *each = variable->assignments; each && grain > 1; each = each->earlier) {
        if (each->value)
            grain = lesser(grain, grain_of(flow, value_of(flow, (Expression){each->value, frame})));
        grain =
            lesser(grain, grain_of_conditions(flow, frame, each->conditions, variable->conditions));
    }
    return unknown_value(grain);
}

/* The last thing that a reduction does to its variable makes the threads agree. */
static int grain_after_reduction(Flow *flow, Frame *frame, const Variable *variable)
{
    const Assignment *last = variable->assignments;
    const Node *value = last && last->conditions == variable->conditions ? last->value : NULL;

    if (!value || value->kind != NODE_CALL)
        return 1;
    if (str_contains(callee_name(value), "shfl_xor"))
        return warp_threads(flow);
    return last->is_update ? 1 : grain_of(flow, value_of(flow, (Expression){value, frame}));
}

bool halves_or_doubles(const Variable *variable)
{
    for (const Assignment *each = variable->assignments; each; each = each->earlier)
        if (each->is_scaling)
            return true;
    return false;
}

/* The stride of a reduction or a scan is 1 in some round. Any other counter has its first value. */
static Value sample_counter(Flow *flow, Frame *frame, const Variable *variable)
{
    const Assignment *first = variable->assignments;

    while (first->earlier)
        first = first->earlier;
    if (first->is_update || !first->value || !variable->assignments->is_update ||
        variable->parameter || variable->is_array)
        return unknown_value(1);

    Value value = value_of(flow, (Expression){first->value, frame});

    return halves_or_doubles(variable) && grain_of(flow, value) == MOST_THREADS ? exactly(1)
                                                                                : value;
}

static Value evaluate_definition(Flow *flow, Frame *frame, const Variable *variable)
{
    Expression argument = argument_for(frame, variable);

    if (variable->is_memory)
        return unknown_value(MOST_THREADS);
    if (only_value(variable))
        return value_of(flow, (Expression){only_value(variable), frame});
    if (argument.node && !variable->assignments)
        return value_of(flow, argument);
    if (flow->samples_counters && variable->assignments)
        return sample_counter(flow, frame, variable);

    int reduced = grain_after_reduction(flow, frame, variable);

    return reduced > 1 ? unknown_value(reduced) : evaluate_changing(flow, frame, variable);
}

/* While a variable is being worked out, its own uses add nothing to it. */
static Value evaluate_variable(Flow *flow, Frame *frame, const Variable *variable)
{
    size_t index = frame->known.count;

    vec_each (known, &frame->known)
        if (known->variable == variable && known->asking == flow->asking &&
            known->samples_counters == flow->samples_counters)
            return known->value;
    vec_push(flow->arena, &frame->known,
             (KnownVariable){variable, flow->asking, flow->samples_counters,
                             unknown_value(MOST_THREADS)});

    Value value = evaluate_definition(flow, frame, variable);

    frame->known.items[index].value = value;
    return value;
}

/* A constant from another file has sites that mean nothing here, so nothing in it is asked. */
static Value evaluate_name(Flow *flow, Expression name)
{
    const Variable *variable = name.node->variable;
    Asking asking = flow->asking;

    if (variable)
        return evaluate_variable(flow, frame_holding(name.frame, variable), variable);
    if (str_is(name.node->text, "warpSize"))
        return exactly(warp_threads(flow));
    if (str_is(name.node->text, "threadIdx"))
        return unknown_value(1);
    if (name.node->is_resolved)
        return unknown_value(MOST_THREADS);

    Expression definition = resolve(flow, name);

    flow->asking = ASK_NOTHING;

    Value value = definition.node != name.node && !name.node->right ? value_of(flow, definition)
                                                                    : unknown_value(MOST_THREADS);

    flow->asking = asking;
    return value.certainty == VALUE_EXACT ? value : ask_about_name(flow, name, name.node->text);
}

static Value evaluate_member(Flow *flow, Expression member)
{
    const Node *object = member.node->left;
    int axis = member.node->text.length == 1 ? member.node->text.data[0] - 'x' : -1;

    if (axis >= 0 && axis < 3 && object->kind == NODE_NAME && !object->variable) {
        if (str_is(object->text, "threadIdx"))
            return thread_index(flow, axis);
        if (str_is(object->text, "blockDim"))
            return block_size(flow, axis);
        if (str_is(object->text, "blockIdx"))
            return sample(axis ? 0 : flow->block, MOST_THREADS);
    }
    if (axis >= 0 && axis < 3 && object->kind == NODE_CALL &&
        str_is(callee_name(object), "thread_index"))
        return thread_index(flow, axis);

    Expression definition = definition_of_member(flow, member);

    return definition.node ? value_of(flow, definition) : vague(flow, part(member, object));
}

/* ---- Calls ---- */

static int size_in_type(const Flow *flow, Str type)
{
    const char *tile = strstr(type.data, "thread_block_tile");

    if (tile) {
        tile += strlen("thread_block_tile");
        return (int)strtol(tile + strspn(tile, " <"), NULL, 0) & (2 * MOST_THREADS - 1);
    }
    if (str_contains(type, "cub::Warp"))
        return warp_threads(flow);
    return str_contains(type, "thread_block") || str_contains(type, "grid_group") ||
                   str_contains(type, "cub::Block")
               ? MOST_THREADS
               : 0;
}

int group_size(Flow *flow, Expression group)
{
    Expression made = resolve(flow, group);
    const Node *node = made.node, *size;
    int64_t threads;

    if (group.node->library_class && size_in_type(flow, str(group.node->library_class)))
        return size_in_type(flow, str(group.node->library_class));
    if (node->kind == NODE_NAME && node->variable)
        return size_in_type(flow, node->variable->type);
    if (node->kind != NODE_CALL)
        return 0;
    if (str_is_one_of(callee_name(node), "this_thread_block this_grid"))
        return MOST_THREADS;
    /* CUB's collectives, under the names that their aliases usually get. */
    if (str_starts_with(callee_name(node), "Block") || str_starts_with(callee_name(node), "Warp"))
        return callee_name(node).data[0] == 'B' ? MOST_THREADS : WARP_THREADS;
    if (!str_is(callee_name(node), "tiled_partition"))
        return 0;
    size = node->left->right ? node->left->right : argument_of(node, 1);
    return size && evaluate_constant(flow, part(made, size), &threads) && threads > 0 &&
                   threads <= MOST_THREADS
               ? (int)threads
               : 0;
}

static Value rank_in_group(Flow *flow, Expression call, const char *operation)
{
    const Node *callee = call.node->left;
    const Node *group = callee->kind == NODE_MEMBER ? callee->left : argument_of(call.node, 0);
    int size = group ? group_size(flow, part(call, group)) : 0;

    return with_constant(flow, thread_numbers(flow), operation, size ? size : WARP_THREADS);
}

static Value vague_list(Flow *flow, Expression first)
{
    Value all = open_value();

    each_in_list (item, first.node) {
        Value value = value_of(flow, part(first, item));

        all.hidden_grain = lesser(all.hidden_grain, grain_of(flow, value));
        all.is_open &= may_be_constant(value);
    }
    return all;
}

/* A broadcast varies as its source lane does. */
static Value evaluate_shuffle(Flow *flow, Expression call)
{
    int source = call.node->left->kind == NODE_MEMBER ? 1 : 2;

    if (!str_is_one_of(callee_name(call.node), "__shfl_sync shfl"))
        return vague_list(flow, part(call, call.node->right));
    return unknown_value(
        lesser(warp_threads(flow),
               vague_list(flow, part(call, argument_of(call.node, source))).hidden_grain));
}

static bool find_agreement(void *context, const Node *node)
{
    int *grain = context;
    Role role = node->kind == NODE_CALL ? role_of_function(callee_name(node)) : ROLE_NONE;

    if (role == ROLE_BARRIER)
        *grain = MOST_THREADS;
    else if ((role == ROLE_SHUFFLE || role == ROLE_VOTE) && *grain < WARP_THREADS)
        *grain = WARP_THREADS;
    return true;
}

/* A helper in which the threads meet most likely gives them all one result. */
static Value evaluate_helper(Flow *flow, Expression call)
{
    Frame *callee = enter_call(flow, call);
    Expression result = resolve(flow, call);
    int agreed = 1;

    if (callee)
        visit_tree(callee->function->body, find_agreement, &agreed);
    if (agreed > 1)
        return unknown_value(agreed);
    if (result.node != call.node)
        return value_of(flow, result);
    return vague_list(flow, part(call, call.node->right));
}

static Value evaluate_call(Flow *flow, Expression call)
{
    const Node *first = call.node->right;

    switch (role_of_call(flow, call)) {
    case ROLE_BARRIER:
        return unknown_value(MOST_THREADS);
    case ROLE_VOTE:
    case ROLE_GROUP_SYNC:
        return unknown_value(warp_threads(flow));
    case ROLE_SHUFFLE:
        return evaluate_shuffle(flow, call);
    case ROLE_UPDATE:
    case ROLE_EXCHANGE:
    case ROLE_COMPARE_AND_SWAP:
        return unknown_value(1);
    case ROLE_THREAD_RANK:
        return rank_in_group(flow, call, "%");
    case ROLE_WARP_RANK:
        return rank_in_group(flow, call, "/");
    case ROLE_LANE:
        return with_constant(flow, thread_numbers(flow), "%", warp_threads(flow));
    default:
        break;
    }
    if (str_is_one_of(callee_name(call.node), "min max") && count_arguments(call.node) == 2)
        return combine_values(flow, callee_name(call.node), value_of(flow, part(call, first)),
                              value_of(flow, part(call, first->next)));

    Value value = evaluate_helper(flow, call);

    value.is_open &= !call.node->is_resolved;
    return value.is_open ? ask_about_name(flow, part(call, call.node->left), callee_name(call.node))
                         : value;
}

/* ---- Operators ---- */

static Value evaluate_unary(Flow *flow, Expression unary)
{
    Value operand = value_of(flow, part(unary, unary.node->left));

    switch (unary.node->text.data[0]) {
    case '+':
        return operand;
    case '-':
        return with_constant(flow, operand, "*", -1);
    case '~':
        return with_constant(flow, operand, "^", -1);
    case '!':
        return with_constant(flow, operand, "==", 0);
    default:
        return unknown_value(grain_of(flow, operand));
    }
}

/* Whether a sum has the variable's final value as a term. The other terms lower `*grain`. */
static bool has_term(Flow *flow, Expression sum, const Variable *variable, int *grain, int depth)
{
    enum { DEEPEST_SUM = 8 };
    const Node *node = sum.node;

    if (depth > DEEPEST_SUM)
        return false;
    if (node->kind == NODE_NAME && node->variable == variable)
        return !variable->assignments || variable->assignments->position < node->position;
    if (node->kind == NODE_NAME && node->variable && only_value(node->variable))
        return has_term(flow, part(sum, only_value(node->variable)), variable, grain, depth + 1);

    bool is_sum = is_operation(node, NODE_BINARY, "+");
    const Node *rest = NULL;

    if (!is_sum && !is_operation(node, NODE_BINARY, "-"))
        return false;
    if (has_term(flow, part(sum, node->left), variable, grain, depth + 1))
        rest = node->right;
    else if (is_sum && has_term(flow, part(sum, node->right), variable, grain, depth + 1))
        rest = node->left;
    if (rest)
        *grain = lesser(*grain, vague(flow, part(sum, rest)).hidden_grain);
    return rest != NULL;
}

/* After `end = start + count`, `end - start` varies only as the count does. */
static bool cancels_out(Flow *flow, Expression binary, int *grain)
{
    const Node *taken = binary.node->right;

    return str_is(binary.node->text, "-") && taken->kind == NODE_NAME && taken->variable &&
           has_term(flow, part(binary, binary.node->left), taken->variable, grain, 0);
}

/* A constant matters where it picks threads, as in `threadIdx.x < Loaders`. */
static Value evaluate_binary(Flow *flow, Expression binary)
{
    Expression first = part(binary, binary.node->left), second = part(binary, binary.node->right);
    Value left = value_of(flow, first), right = value_of(flow, second);
    int grain = MOST_THREADS;

    if (binary.node->is_floating)
        return unknown_value(lesser(grain_of(flow, left), grain_of(flow, right)));
    if (!right.certainty && !right.is_open && cancels_out(flow, binary, &grain))
        return unknown_value(grain);
    if (left.is_open && right.of_thread)
        left = settled_value_of(flow, first);
    if (right.is_open && left.of_thread)
        right = settled_value_of(flow, second);
    if (binary.node->is_unsigned && left.certainty == VALUE_EXACT &&
        right.certainty == VALUE_EXACT) {
        left = with_constant(flow, left, "&", UINT32_MAX);
        right = with_constant(flow, right, "&", UINT32_MAX);
    }
    return combine_values(flow, binary.node->text, left, right);
}

static Value evaluate_choice(Flow *flow, Expression choice)
{
    const Node *node = choice.node;

    if (!node->right)
        return unknown_value(MOST_THREADS);

    Value test = with_constant(flow, value_of(flow, part(choice, node->condition)), "!=", 0);

    if (test.certainty == VALUE_EXACT && !test.of_thread)
        return value_of(flow, part(choice, test.constant ? node->left : node->right));

    Value yes = value_of(flow, part(choice, node->left));
    Value no = value_of(flow, part(choice, node->right));

    if (may_be_constant(test) && may_be_constant(yes) && may_be_constant(no))
        return open_value();
    if (!test.certainty || !yes.certainty || !no.certainty)
        return unknown_value(
            lesser(grain_of(flow, test), lesser(grain_of(flow, yes), grain_of(flow, no))));
    return combine_values(
        flow, str("+"), no,
        combine_values(flow, str("*"), test, combine_values(flow, str("-"), yes, no)));
}

static Value evaluate_node(Flow *flow, Expression expression)
{
    const Node *node = expression.node;

    switch (node->kind) {
    case NODE_NUMBER:
        return exactly(node->number);
    case NODE_NAME:
        return evaluate_name(flow, expression);
    case NODE_MEMBER:
        return evaluate_member(flow, expression);
    case NODE_CALL:
        return evaluate_call(flow, expression);
    case NODE_SIZEOF:
        return size_of_type(node->text) ? exactly(size_of_type(node->text))
                                        : ask_about_name(flow, expression, str("sizeof"));
    case NODE_UNARY:
        return evaluate_unary(flow, expression);
    case NODE_BINARY:
        return evaluate_binary(flow, expression);
    case NODE_INDEX:
        return unknown_value(lesser(vague(flow, part(expression, node->left)).hidden_grain,
                                    vague(flow, part(expression, node->right)).hidden_grain));
    case NODE_ASSIGN:
        return unknown_value(
            lesser(vague(flow, part(expression, node->right)).hidden_grain,
                   vague(flow, part(expression, str_is(node->text, "=") ? NULL : node->left))
                       .hidden_grain));
    case NODE_FIELD:
        return value_of(flow, part(expression, node->left));
    case NODE_IF:
        return evaluate_choice(flow, expression);
    case NODE_LIST:
        return node->left && !node->left->next ? value_of(flow, part(expression, node->left))
                                               : vague_list(flow, part(expression, node->left));
    default:
        return unknown_value(MOST_THREADS);
    }
}

Value value_of(Flow *flow, Expression expression)
{
    if (!expression.node || flow->depth > DEEPEST_EVALUATION || ++flow->steps > MOST_STEPS ||
        (expression.frame->is_on_host && !flow->knows_arguments))
        return unknown_value(MOST_THREADS);
    flow->depth++;

    Value value = evaluate_node(flow, expression);

    flow->depth--;
    if (value.is_open && expression.node->first && can_ask_about(flow, expression))
        return pick_answer(flow, ask_value_of_operand(flow->unit, expression.node->first));
    return value;
}

Value settled_value_of(Flow *flow, Expression expression)
{
    Value value = value_of(flow, expression);

    if (value.is_open && flow->asking == ASK_WHERE_IT_MATTERS) {
        flow->asking = ASK_EVERYTHING;
        value = value_of(flow, expression);
        flow->asking = ASK_WHERE_IT_MATTERS;
    }
    return value;
}

bool evaluate_constant(Flow *flow, Expression expression, int64_t *constant)
{
    Value value = settled_value_of(flow, expression);

    *constant = value.constant;
    return is_constant(value);
}
