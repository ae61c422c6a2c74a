/* Reads host functions, which an outline leaves out, when a launch in one matters. */
#include "rules/flow/launches.h"

/* Launches of one shape may differ in their arguments. */
enum { MOST_LAUNCHES = 12, MOST_OF_ONE_SHAPE = 3 };

/* A kernel's name in a function. Without a call it is no launch, so any shape may follow. */
typedef struct {
    const Function *function;
    const Node *call;
} Mention;
typedef VEC(Mention) Mentions;

typedef struct {
    Mentions mentions;
    Launches launches[ASK_EVERYTHING + 1]; /* Worked out once for each way of asking. */
} Known;

typedef struct {
    Arena *arena;
    const Function *function;
    const Map *by_kernel;     /* Name to Known. */
    const Function *instance; /* What is looked for where there is no map. */
    Mentions of_instance;
} Gatherer;

Frame *read_function_around(Flow *flow, TokenId token)
{
    const Scope *scope = function_around(flow->unit->source, token);
    TreeSource from = tree_source_of(flow->unit);

    from.arena = flow->arena;
    if (!scope || !partner_of(from.source, scope->open))
        return NULL;
    return root_frame(flow, read_function(&from, scope));
}

/* A number, dim3(x, y), or a variable made from one of those. */
static bool evaluate_sizes(Flow *flow, Expression given, int64_t sizes[3])
{
    Expression made = resolve(flow, given);
    const Node *node = made.node;
    bool is_dim3 = node->kind == NODE_CALL && str_is(callee_name(node), "dim3");
    const Node *size = node->kind == NODE_LIST ? node->left : is_dim3 ? node->right : NULL;
    bool is_known = size || evaluate_constant(flow, given, &sizes[0]);

    for (size_t axis = 0; size && axis < 3; size = size->next)
        is_known &= evaluate_constant(flow, part(made, size), &sizes[axis++]);
    return is_known && sizes[0] > 0 && sizes[1] > 0 && sizes[2] > 0;
}

static Shape shape_of(Flow *flow, Expression block)
{
    int64_t sizes[3] = {1, 1, 1};

    if (!evaluate_sizes(flow, block, sizes) || sizes[0] > MOST_THREADS || sizes[1] > MOST_THREADS ||
        sizes[2] > MOST_THREADS || sizes[0] * sizes[1] * sizes[2] > MOST_THREADS)
        return (Shape){0};
    return (Shape){(int)sizes[0], (int)sizes[1], (int)sizes[2]};
}

/* Libclang is not asked for the size of a grid. */
static Launch launch_at(Flow *flow, Mention mention)
{
    if (!mention.call)
        return (Launch){0};

    Expression grid = {mention.call->left->right, root_frame(flow, mention.function)};
    Launch launch = {shape_of(flow, part(grid, grid.node->next)), 0, mention.function,
                     mention.call};
    int64_t sizes[3] = {1, 1, 1};
    Asking asking = flow->asking;

    flow->asking = ASK_NOTHING;
    launch.last_block = evaluate_sizes(flow, grid, sizes) ? sizes[0] - 1 : 0;
    flow->asking = asking;
    return launch;
}

/* An unknown launch stands for those that are too many. */
static Launches launches_at(Flow *flow, Mentions mentions)
{
    Launches launches = {0};

    vec_each (mention, &mentions) {
        Launch launch = launches.count < MOST_LAUNCHES ? launch_at(flow, *mention) : (Launch){0};
        int alike = 0;

        vec_each (known, &launches)
            alike += memcmp(&known->shape, &launch.shape, sizeof launch.shape) == 0;
        if (alike < (launch.call ? MOST_OF_ONE_SHAPE : 1))
            vec_push(flow->arena, &launches, launch);
    }
    return launches;
}

static bool is_launch(const Node *node)
{
    return node->kind == NODE_CALL && node->left->kind == NODE_LAUNCH && argument_of(node->left, 1);
}

static bool note_mention(void *context, const Node *node)
{
    Gatherer *gatherer = context;
    const Node *name = is_launch(node) ? node->left->left : node;
    Known *known = name->kind == NODE_NAME ? map_get(gatherer->by_kernel, name->text) : NULL;

    if (known)
        vec_push(gatherer->arena, &known->mentions,
                 (Mention){gatherer->function, is_launch(node) ? node : NULL});
    return !known;
}

/* Reads each function that names a kernel once, however many it names. */
static void gather_mentions(Flow *flow, Map *by_kernel)
{
    const Source *source = flow->unit->source;

    vec_each (function, &outline_of(flow->unit, flow->unit->file)->functions)
        if ((*function)->is_kernel)
            map_put(flow->arena, by_kernel, (*function)->name, arena_new(flow->arena, Known, 1));
    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);
        bool is_kernel =
            is_identifier(source, id) && map_get_hashed(by_kernel, token->text, token->hash);
        Frame *frame = is_kernel ? read_function_around(flow, id) : NULL;

        if (!frame)
            continue;
        visit_tree(frame->function->body, note_mention,
                   &(Gatherer){flow->arena, frame->function, .by_kernel = by_kernel});
        id = end_of_function_around(source, id);
    }
}

Launches launches_by_name(Flow *flow, Map *memo, const Function *kernel)
{
    static Launch unknown;

    if (kernel->is_kernel && !memo->count)
        gather_mentions(flow, memo);

    Known *known = kernel->is_kernel ? map_get(memo, kernel->name) : NULL;

    if (!known || !known->mentions.count)
        return (Launches){.items = &unknown, .count = 1};
    if (!known->launches[flow->asking].count)
        known->launches[flow->asking] = launches_at(flow, known->mentions);
    return known->launches[flow->asking];
}

/* A launch that is read from tokens may be of any instance of the name. A kernel's address has
 * its name too. */
static bool note_instance(void *context, const Node *node)
{
    Gatherer *gatherer = context;
    const Function *instance = gatherer->instance;
    const Node *name = is_launch(node) ? node->left->left : node;
    bool is_meant = is_launch(node) && node->left->is_resolved
                        ? node->left->function == instance
                        : (name->kind == NODE_NAME || name->kind == NODE_NUMBER) &&
                              str_equal(name->text, instance->name);

    if (is_meant)
        vec_push(gatherer->arena, &gatherer->of_instance,
                 (Mention){gatherer->function, is_launch(node) ? node : NULL});
    return !is_launch(node);
}

Launches launches_of_instance(Flow *flow, Functions all, const Function *kernel)
{
    Gatherer gatherer = {.arena = flow->arena, .instance = kernel};

    vec_each (function, &all) {
        gatherer.function = *function;
        if (!(*function)->is_device)
            visit_tree((*function)->body, note_instance, &gatherer);
    }
    return launches_at(flow, gatherer.of_instance);
}
