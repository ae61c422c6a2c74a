/* Reports constant sizes that NVIDIA's GPUs take and AMD's do not: of a launch, and of a thread's
 * own arrays. */
#include "rules/rules.h"

#include "rules/flow/launches.h"

enum { STACK_OF_WAVE64 = 128 * 1024, STACK_OF_WAVE32 = 256 * 1024, STACK_OF_NVIDIA = 512 * 1024 };

/* What cu2hip/flags reserves for a function that the compiler cannot see at its call. */
enum { STACK_BEHIND_POINTER = 16 * 1024 };

typedef struct {
    Flow *flow;
    Frame *frame;
} Host;

/* Of a number, dim3(x, y), or a variable made from one of those. 0 where it is not known. */
static int64_t extent_along_x(Flow *flow, Expression shape)
{
    Expression made = resolve(flow, shape);
    const Node *node = made.node;
    int64_t extent;

    if (node->kind == NODE_LIST && node->left)
        shape = part(made, node->left);
    else if (node->kind == NODE_CALL && str_is(callee_name(node), "dim3") && node->right)
        shape = part(made, node->right);
    return evaluate_constant(flow, shape, &extent) && extent > 0 && extent <= INT32_MAX ? extent
                                                                                        : 0;
}

static bool check_launch(void *context, const Node *node)
{
    const Host *host = context;
    const Node *block = node->kind == NODE_LAUNCH ? argument_of(node, 1) : NULL;

    if (!block)
        return true;

    int64_t blocks = extent_along_x(host->flow, (Expression){argument_of(node, 0), host->frame});
    int64_t threads = blocks > UINT32_MAX / MOST_THREADS
                          ? extent_along_x(host->flow, (Expression){block, host->frame})
                          : 0;

    if (blocks * threads > UINT32_MAX)
        report(host->flow->unit, node->site, (Report){.id = DIAG_GRID_SIZE},
               "this launch has %lld threads along x, and AMD GPUs take fewer than 2^32",
               (long long)blocks * threads);
    return true;
}

static void check_launches(Flow *flow)
{
    const Source *source = flow->unit->source;

    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);
        bool is_launch = token->kind == TOKEN_PUNCTUATOR && str_is(token->text, "<<<");
        Frame *frame = is_launch && !token->directive ? read_function_around(flow, id) : NULL;

        if (!frame)
            continue;
        visit_tree(frame->function->body, check_launch, &(Host){flow, frame});
        id = end_of_function_around(source, id);
    }
}

/* The least among the GPUs that are named, or among all. gfx12 has more than NVIDIA's. */
static int64_t most_stack_bytes(const Settings *settings)
{
    int64_t most = settings->architectures.count ? INT32_MAX : STACK_OF_WAVE64;

    vec_each (name, &settings->architectures) {
        if (str_starts_with(str(*name), "gfx9"))
            return STACK_OF_WAVE64;
        if (!str_starts_with(str(*name), "gfx12"))
            most = STACK_OF_WAVE32;
    }
    return most;
}

/* 0 where it is not known, or where NVIDIA's GPUs could not hold it either. */
static int64_t bytes_of_array(Flow *flow, const Variable *array)
{
    Frame *frame = root_frame(flow, array->owner);
    int64_t bytes = array->is_pointer ? 8 : size_of_type(array->type), count;

    each_in_list (bound, array->bounds) {
        if (!bytes || !evaluate_constant(flow, (Expression){bound, frame}, &count) || count < 0 ||
            count > STACK_OF_NVIDIA / bytes)
            return 0;
        bytes *= count;
    }
    return bytes;
}

static bool follows_virtual(const Source *source, TokenId name)
{
    for (TokenId id = name; id && !token_is_one_of(source, id, "; { }");
         id = previous_token(source, id))
        if (token_is(source, id, "virtual"))
            return true;
    return false;
}

/* Whether the file takes its address, or declares a virtual method of its name. */
static bool is_called_by_pointer(const Source *source, const Function *function)
{
    for (TokenId id = 1; id < source->tokens.count && !function->is_kernel; id++)
        if (str_equal(token_text(source, id), function->name) &&
            (token_is_one_of(source, next_token(source, id), ", ; ) }") ||
             follows_virtual(source, id)))
            return true;
    return false;
}

static void check_arrays(Flow *flow, const Function *function)
{
    int64_t most = most_stack_bytes(flow->unit->settings);

    for (const Variable *each = function->variables; each; each = each->next) {
        bool is_local = each->is_array && !each->is_memory && !each->parameter;
        int64_t bytes = is_local ? bytes_of_array(flow, each) : 0;

        if (bytes >= most)
            report(flow->unit, each->site, (Report){.id = DIAG_STACK_SIZE, .is_device_only = true},
                   "'%.*s' takes %lld bytes in each thread, and some AMD GPUs give a thread less "
                   "than %lld",
                   STR_ARG(each->name), (long long)bytes, (long long)most);
        else if (bytes >= STACK_BEHIND_POINTER &&
                 is_called_by_pointer(flow->unit->source, function) &&
                 !file_has_text(flow->unit, str("LimitStackSize")))
            report(flow->unit, each->site,
                   (Report){.id = DIAG_STACK_SIZE,
                            .is_device_only = true,
                            .cure = "Raise cudaLimitStackSize to that size before the launch."},
                   "'%.*s' takes %lld bytes in each thread, and a call through a pointer gets %d",
                   STR_ARG(each->name), (long long)bytes, STACK_BEHIND_POINTER);
    }
}

void report_grids_and_stacks(Unit *unit)
{
    Arena scratch = {0};
    Flow flow = {.unit = unit, .arena = &scratch};

    if (unit->outer || unit->file->is_context)
        return;
    check_launches(&flow);
    if (has_device_code(unit))
        vec_each (function, &outline_of(unit, unit->file)->functions)
            if ((*function)->is_kernel || (*function)->is_device)
                check_arrays(&flow, *function);
    arena_free(&scratch);
}
