/* Evaluates trees. What is not known to vary among threads is taken not to, so that no alarm
 * rests on a guess. */
#include "rules/flow/values.h"

#include "rules/flow/variables.h"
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

/* A constant from another file has sites that mean nothing here, so nothing in it is asked. */
static Value evaluate_name(Flow *flow, Expression name)
{
    const Variable *variable = name.node->variable;
    Asking asking = flow->asking;

    if (variable)
        return evaluate_variable(flow, name);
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

    if (axis >= 0 && axis < 3 && object->kind != NODE_CALL)
        object = resolve(flow, part(member, object)).node;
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
    Value assigned;

    if (definition.node)
        return value_of(flow, definition);
    return evaluate_own_member(flow, member, &assigned)
               ? assigned
               : vague(flow, part(member, member.node->left));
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

static Expression calling_group(Expression call)
{
    const Node *callee = call.node->left;

    return part(call, callee->kind == NODE_MEMBER ? callee->left : argument_of(call.node, 0));
}

int size_of_calling_group(Flow *flow, Expression call)
{
    return calling_group(call).node ? group_size(flow, calling_group(call)) : 0;
}

Expression origin_of_coalesced(Flow *flow, Expression call)
{
    Expression made = calling_group(call).node ? resolve(flow, calling_group(call)) : call;

    return made.node->kind == NODE_CALL && str_is(callee_name(made.node), "coalesced_threads")
               ? made
               : (Expression){0};
}

static Value rank_in_group(Flow *flow, Expression call, const char *operation)
{
    int size = size_of_calling_group(flow, call);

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
    Value given = value_of(flow, part(call, argument_of(call.node, source - 1)));

    if (grain_of(flow, given) >= warp_threads(flow))
        return given;
    if (!str_is_one_of(callee_name(call.node), "__shfl_sync shfl"))
        return vague_list(flow, part(call, call.node->right));
    return unknown_value(
        lesser(warp_threads(flow),
               vague_list(flow, part(call, argument_of(call.node, source))).hidden_grain));
}

static Value choose(Flow *flow, Value test, Value yes, Value no)
{
    test = with_constant(flow, test, "!=", 0);
    if (is_constant(test))
        return test.constant ? yes : no;
    if (may_be_constant(test) && may_be_constant(yes) && may_be_constant(no))
        return open_value();
    if (!test.certainty || !yes.certainty || !no.certainty)
        return unknown_value(
            lesser(grain_of(flow, test), lesser(grain_of(flow, yes), grain_of(flow, no))));
    return combine_values(
        flow, str("+"), no,
        combine_values(flow, str("*"), test, combine_values(flow, str("-"), yes, no)));
}

/* What a helper returns if it is at `statement`, and at `after` behind that one's list. */
static bool evaluate_returns(Flow *flow, Expression statement, const Node *after, Value *value)
{
    const Node *node = statement.node ? statement.node : after;
    const Node *next = node && node->next ? node->next : node == after ? NULL : after;
    Value yes, no;

    if (!node || node->kind == NODE_LOOP)
        return false;
    flow->steps += 16;
    if (flow->steps > MOST_STEPS)
        return false;
    if (node->kind == NODE_RETURN) {
        *value = value_of(flow, part(statement, node->left));
        return true;
    }
    if (node->kind == NODE_LIST && ends_with(node, NODE_RETURN))
        return evaluate_returns(flow, part(statement, node->left), NULL, value);
    if (node->kind != NODE_IF || !ends_with(node->left, NODE_RETURN))
        return !count_returns(node) && evaluate_returns(flow, part(statement, next), NULL, value);
    if (!evaluate_returns(flow, part(statement, node->left), NULL, &yes) ||
        !evaluate_returns(flow, part(statement, node->right), next, &no))
        return false;
    *value = choose(flow, value_of(flow, part(statement, node->condition)), yes, no);
    return true;
}

static Value evaluate_helper(Flow *flow, Expression call)
{
    Frame *callee = enter_call(flow, call);
    Expression result = resolve(flow, call);
    int agreed = callee ? grain_of_agreement(callee->function) : 1;
    Value returned;

    if (agreed > 1)
        return unknown_value(agreed);
    if (result.node != call.node)
        return value_of(flow, result);

    Value of_arguments = vague_list(flow, part(call, call.node->right));

    /* Only a test on the thread's number is worth it: libclang folds the rest. */
    if (callee &&
        evaluate_returns(flow, (Expression){callee->function->body, callee}, NULL, &returned) &&
        (returned.of_thread || returned.hidden_grain < of_arguments.hidden_grain))
        return returned;
    return of_arguments;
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

    return choose(flow, test, value_of(flow, part(choice, node->left)),
                  value_of(flow, part(choice, node->right)));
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
        if (str_is(node->text, BOUND_PART) && resolve(flow, expression).node != node)
            return value_of(flow, resolve(flow, expression));
        return unknown_value(lesser(vague(flow, part(expression, node->left)).hidden_grain,
                                    vague(flow, part(expression, node->right)).hidden_grain));
    case NODE_ASSIGN:
        if (flow->is_wary && !str_is(node->text, "=") && !changes_own_variable(node))
            return unknown_value(1); /* It may be an atomic's operator. */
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

Value sampled_value_of(Flow *flow, Expression expression, Round round)
{
    flow->sampled_round = round;

    Value value = value_of(flow, expression);

    flow->sampled_round = ANY_ROUND;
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
