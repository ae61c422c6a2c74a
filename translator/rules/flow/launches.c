/* Reads host functions, which an outline leaves out, when a launch in one matters. */
#include "rules/flow/launches.h"

enum { MOST_SHAPES = 8 };

/* A kernel's name in a function. Without a block it is no launch, so any shape may follow. */
typedef struct {
    const Function *function;
    const Node *block;
} Mention;

typedef struct {
    VEC(Mention) mentions;
    Shapes shapes[ASK_EVERYTHING + 1]; /* Worked out once for each way of asking. */
} Launches;

typedef struct {
    Arena *arena;
    const Map *by_kernel;
    const Function *function;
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
static Shape shape_of(Flow *flow, Expression block)
{
    Expression made = resolve(flow, block);
    const Node *node = made.node;
    bool is_dim3 = node->kind == NODE_CALL && str_is(callee_name(node), "dim3");
    const Node *size = node->kind == NODE_LIST ? node->left : is_dim3 ? node->right : NULL;
    int64_t sizes[3] = {1, 1, 1};
    bool is_known = size || evaluate_constant(flow, block, &sizes[0]);

    for (size_t axis = 0; size && axis < COUNT_OF(sizes); size = size->next)
        is_known &= evaluate_constant(flow, part(made, size), &sizes[axis++]);
    for (size_t axis = 0; axis < COUNT_OF(sizes); axis++)
        is_known &= sizes[axis] > 0 && sizes[axis] <= MOST_THREADS;
    if (!is_known || sizes[0] * sizes[1] * sizes[2] > MOST_THREADS)
        return (Shape){0};
    return (Shape){(int)sizes[0], (int)sizes[1], (int)sizes[2]};
}

static void add_shape(Arena *arena, Shapes *shapes, Shape shape)
{
    vec_each (known, shapes)
        if (known->x == shape.x && known->y == shape.y && known->z == shape.z)
            return;
    if (shapes->count < MOST_SHAPES)
        vec_push(arena, shapes, shape);
}

static bool note_mention(void *context, const Node *node)
{
    Gatherer *gatherer = context;
    const Node *block = node->kind == NODE_LAUNCH ? argument_of(node, 1) : NULL;
    Launches *launches = block || node->kind == NODE_NAME
                             ? map_get(gatherer->by_kernel, block ? node->left->text : node->text)
                             : NULL;

    if (launches)
        vec_push(gatherer->arena, &launches->mentions, (Mention){gatherer->function, block});
    return !launches;
}

/* Reads each function that names a kernel once, however many it names. */
static void gather_mentions(Flow *flow, Map *by_kernel)
{
    const Source *source = flow->unit->source;

    vec_each (function, &outline_of(flow->unit, flow->unit->file)->functions)
        if ((*function)->is_kernel)
            map_put(flow->arena, by_kernel, (*function)->name, arena_new(flow->arena, Launches, 1));
    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);
        bool is_kernel =
            is_identifier(source, id) && map_get_hashed(by_kernel, token->text, token->hash);
        Frame *frame = is_kernel ? read_function_around(flow, id) : NULL;

        if (!frame)
            continue;
        visit_tree(frame->function->body, note_mention,
                   &(Gatherer){flow->arena, by_kernel, frame->function});
        id = end_of_function_around(source, id);
    }
}

Shapes shapes_of_launches(Flow *flow, Map *memo, const Function *kernel)
{
    static Shape any;

    if (kernel->is_kernel && !memo->count)
        gather_mentions(flow, memo);

    Launches *launches = kernel->is_kernel ? map_get(memo, kernel->name) : NULL;

    if (!launches || !launches->mentions.count)
        return (Shapes){.items = &any, .count = 1};

    Shapes *shapes = &launches->shapes[flow->asking];

    if (shapes->count)
        return *shapes;
    vec_each (mention, &launches->mentions) {
        Expression block = {mention->block, root_frame(flow, mention->function)};

        add_shape(flow->arena, shapes, block.node ? shape_of(flow, block) : any);
    }
    return *shapes;
}
