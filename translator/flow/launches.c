/* Reads host functions, which an outline leaves out, when a launch in one matters. */
#include "flow/launches.h"

enum { MOST_SHAPES = 8 };

typedef struct {
    Flow *flow;
    Frame *frame;
    Str kernel;
    Shapes shapes;
} ShapeFinder;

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

static void add_shape(ShapeFinder *finder, Shape shape)
{
    vec_each (known, &finder->shapes)
        if (known->x == shape.x && known->y == shape.y && known->z == shape.z)
            return;
    if (finder->shapes.count < MOST_SHAPES)
        vec_push(finder->flow->arena, &finder->shapes, shape);
}

/* A kernel that is named other than in a launch may be launched in any shape. */
static bool find_shapes(void *context, const Node *node)
{
    ShapeFinder *finder = context;
    const Node *block = node->kind == NODE_LAUNCH ? argument_of(node, 1) : NULL;

    if (block && str_equal(node->left->text, finder->kernel)) {
        add_shape(finder, shape_of(finder->flow, (Expression){block, finder->frame}));
        return false;
    }
    if (node->kind == NODE_NAME && str_equal(node->text, finder->kernel))
        add_shape(finder, (Shape){0});
    return true;
}

Shapes shapes_of_launches(Flow *flow, const Function *kernel)
{
    const Source *source = flow->unit->source;
    ShapeFinder finder = {.flow = flow, .kernel = kernel->name};

    for (TokenId id = 1; kernel->is_kernel && id < source->tokens.count; id++) {
        bool is_named = str_equal(token_text(source, id), kernel->name);

        finder.frame = is_named ? read_function_around(flow, id) : NULL;
        if (!finder.frame)
            continue;
        visit_tree(finder.frame->function->body, find_shapes, &finder);
        id = partner_of(source, function_around(source, id)->open);
    }
    if (!finder.shapes.count)
        add_shape(&finder, (Shape){0});
    return finder.shapes;
}
