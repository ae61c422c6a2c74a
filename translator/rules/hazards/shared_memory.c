/* Reports kernels that need more shared memory than AMD GPUs have. CUDA gives a block 48 KiB
 * unless the program opts in to more, so that is where most of them show. */
#include "syntax/clang/ask.h"
#include "rules/flow/launches.h"
#include "rules/rules.h"
#include "survey/gpus.h"

enum { MOST_WITHOUT_OPT_IN = 48 * 1024 };

static const char opt_in_names[] =
    "cudaFuncAttributeMaxDynamicSharedMemorySize CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES";

/* A program that asks the device for one of these is taken to heed the answer. */
static const char limit_names[] =
    "sharedMemPerBlockOptin sharedMemPerMultiprocessor cudaDevAttrMaxSharedMemoryPerBlockOptin "
    "cudaDevAttrMaxSharedMemoryPerMultiprocessor "
    "CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN "
    "CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR";

typedef struct {
    Flow flow;
    Frame *frame;
    bool has_opt_in, reads_limit;
    Map compared; /* The names that is_compared_at() holds for somewhere. */
    bool knows_compared;
} Checker;

static int64_t times(int64_t a, int64_t b)
{
    int64_t product;

    return a < 0 || b < 0 || __builtin_mul_overflow(a, b, &product) || product > INT32_MAX
               ? 0
               : product;
}

/* 0 where it is not known. */
static int64_t size_of_variable(Flow *flow, Frame *frame, const Variable *variable)
{
    int64_t size = variable->is_pointer ? 8 : size_of_type(variable->type), count;

    each_in_list (bound, variable->bounds)
        size = evaluate_constant(flow, (Expression){bound, frame}, &count) ? times(size, count) : 0;
    if (size || !flow->asking || frame->function->file != flow->unit->file)
        return size;

    Integers sizes = ask_size_of_shared(flow->unit, variable->site, variable->name);

    return sizes.count ? *vec_last(&sizes) : 0;
}

/* Variables of one name are taken for alternatives, in the arms of an #if or an `if constexpr`. */
static int64_t static_bytes(Flow *flow, const Function *kernel)
{
    Frame *frame = root_frame(flow, kernel);
    Map counted = {0};
    int64_t total = 0;

    for (const Variable *each = kernel->variables; each; each = each->next) {
        if (!each->is_shared || str_contains(each->type, "extern") || map_get(&counted, each->name))
            continue;
        map_put(flow->arena, &counted, each->name, frame);
        total += size_of_variable(flow, frame, each);
    }
    return total;
}

static const Function *kernel_named_by(Checker *checker, const Node *node)
{
    const Node *name = resolve(&checker->flow, (Expression){node, checker->frame}).node;
    const Function *kernel =
        find_function(checker->flow.unit, (name->kind == NODE_UNARY ? name->left : name)->text);

    return kernel && kernel->is_kernel && !kernel->same_name ? kernel : NULL;
}

static void report_excess(Unit *unit, TokenId site, const char *what, int64_t bytes)
{
    report(unit, site, (Report){.id = DIAG_SHARED_MEMORY_SIZE},
           "%s %lld bytes of shared memory for each block; the AMD GPUs in question have %d", what,
           (long long)bytes, most_shared_bytes(unit->settings));
}

/* libclang is asked only about what tokens leave open, and only where the program opts in. */
static bool find_total(Checker *checker, const Node *kernel, const Node *size, int64_t *bytes)
{
    Flow *flow = &checker->flow;

    bool is_in_doubt =
        checker->has_opt_in && !checker->reads_limit && !is_ported(flow->unit, size->site);

    flow->asking = is_in_doubt ? ASK_WHERE_IT_MATTERS : ASK_NOTHING;
    if (!evaluate_constant(flow, (Expression){size, checker->frame}, bytes))
        return false;
    if (*bytes > most_shared_bytes(flow->unit->settings))
        flow->asking = ASK_NOTHING;

    const Function *function = checker->has_opt_in ? kernel_named_by(checker, kernel) : NULL;

    if (function && *bytes >= 0 && *bytes <= INT32_MAX)
        *bytes += static_bytes(flow, function);
    return true;
}

/* A program that keeps the result of its opt-in is taken to have a way of doing without. */
static bool keeps_status(const Source *source, const Node *call)
{
    TokenId after = next_outer_token(source, next_token(source, call->site));

    return token_is(source, previous_token(source, call->site), "=") ||
           token_is_one_of(source, after, "== !=");
}

static bool reads_limit(const Unit *unit)
{
    Str rest = str(limit_names), name;

    while (str_split(&rest, ' ', &name))
        if (file_has_text(unit, name))
            return true;
    return false;
}

/* As in `if (bytes(tile) <= limit)` or `needed <= bytes`, where the other side is no literal. */
static bool is_compared_at(const Source *source, TokenId name)
{
    TokenId before = previous_token(source, name), after = next_token(source, name);

    if (token_is_one_of(source, before, "<= >="))
        return token_at(source, previous_token(source, before))->kind != TOKEN_NUMBER;
    if (token_is(source, after, "<") && template_end(source, after))
        after = next_token(source, template_end(source, after));
    if (token_is(source, after, "("))
        after = next_outer_token(source, after);
    return token_is_one_of(source, before, "( && ||") &&
           token_is_one_of(source, after, "< <= > >=") &&
           is_identifier(source, next_token(source, after));
}

/* The device's limit may be read in another file, and kept under any name. So a size that this
 * file tests against a variable, itself or by the function that gives it, is taken to heed it. */
static bool is_tested(Checker *checker, const Node *size)
{
    const Source *source = checker->flow.unit->source;

    if (size->kind != NODE_NAME)
        return false;
    for (TokenId id = 1; !checker->knows_compared && id < source->tokens.count; id++)
        if (is_identifier(source, id) && is_compared_at(source, id))
            map_put(checker->flow.arena, &checker->compared, token_text(source, id), checker);
    checker->knows_compared = true;

    const Node *value = size->variable ? only_value(size->variable) : NULL;

    return map_get(&checker->compared, size->text) ||
           (value && value->kind == NODE_CALL && map_get(&checker->compared, callee_name(value)));
}

static void check_opt_in(Checker *checker, const Node *call)
{
    Unit *unit = checker->flow.unit;
    const Node *size = argument_of(call, 2);
    int64_t bytes;

    checker->reads_limit = reads_limit(unit);
    checker->has_opt_in = true;

    if (find_total(checker, call->right, size, &bytes)) {
        if (bytes > most_shared_bytes(unit->settings))
            report_excess(unit, call->site, "the kernel opts in to", bytes);
    } else if (!checker->reads_limit && !keeps_status(unit->source, call) &&
               !is_tested(checker, size)) {
        report(unit, call->site, (Report){.id = DIAG_SHARED_MEMORY_SIZE},
               "the kernel opts in to more than %d bytes of shared memory, and nothing here keeps "
               "it within the %d that the AMD GPUs in question have",
               MOST_WITHOUT_OPT_IN, most_shared_bytes(unit->settings));
    }
}

static bool check_request(void *context, const Node *node)
{
    Checker *checker = context;
    const Node *size =
        node->kind == NODE_LAUNCH || node->kind == NODE_CALL ? argument_of(node, 2) : NULL;
    int64_t bytes;

    if (size && node->kind == NODE_CALL && str_is_one_of(node->right->next->text, opt_in_names))
        check_opt_in(checker, node);
    else if (size && node->kind == NODE_LAUNCH && find_total(checker, node->left, size, &bytes) &&
             bytes > most_shared_bytes(checker->flow.unit->settings))
        report_excess(checker->flow.unit, node->site, "this launch needs", bytes);
    return true;
}

static bool gives_shared_size(const Source *source, TokenId chevrons)
{
    int commas = 0;

    for (TokenId id = chevrons; id && !token_is_one_of(source, id, ">>> ;");
         id = next_outer_token(source, id))
        if (token_is(source, id, ",") && ++commas == 2)
            return !token_is(source, next_token(source, id), "0");
    return false;
}

static bool is_opt_in(const Token *token)
{
    return token->text.length > strlen("cudaFuncAttribute") * 2 &&
           str_is_one_of(token->text, opt_in_names);
}

/* An opt-in may hide in a macro, so a use of one whose body has it counts too. */
static bool may_request(Checker *checker, TokenId id)
{
    Unit *unit = checker->flow.unit;
    const Token *token = token_at(unit->source, id);

    if (token->kind != TOKEN_IDENTIFIER)
        return str_is(token->text, "<<<") && gives_shared_size(unit->source, id);
    return is_opt_in(token) ||
           map_get_hashed(&unit->project->opt_in_macros, token->text, token->hash);
}

static void check_requests(Checker *checker)
{
    const Source *source = checker->flow.unit->source;

    for (TokenId id = 1; id < source->tokens.count; id++) {
        if (scope_of(source, id)->kind < SCOPE_FUNCTION || token_at(source, id)->directive ||
            !may_request(checker, id))
            continue;
        checker->frame = read_function_around(&checker->flow, id);
        if (!checker->frame)
            continue;
        visit_tree(checker->frame->function->body, check_request, checker);
        id = end_of_function_around(source, id);
    }
}

static void check_kernels(Checker *checker)
{
    Unit *unit = checker->flow.unit;

    /* Only for these does nvcc accept more than 48 KiB of static shared memory. */
    checker->flow.asking = unit->settings->cuda_level >= 900 ? ASK_WHERE_IT_MATTERS : ASK_NOTHING;
    vec_each (function, &outline_of(unit, unit->file)->functions) {
        int64_t bytes = static_bytes(&checker->flow, *function);
        const Variable *last = (*function)->variables;

        while (last && !last->is_shared)
            last = last->next;
        if (last && bytes > most_shared_bytes(unit->settings))
            report_excess(unit, last->site, "these variables take", bytes);
    }
}

void report_shared_memory(Unit *unit)
{
    Arena scratch = {0};
    Checker checker = {.flow = {.unit = unit, .arena = &scratch, .wants_largest = true}};

    if (unit->outer || unit->file->is_context)
        return;
    check_requests(&checker);
    if (has_device_code(unit))
        check_kernels(&checker);
    arena_free(&scratch);
}
