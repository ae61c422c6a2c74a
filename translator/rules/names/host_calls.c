#include "rules/names/host_calls.h"

static Spans arguments_of(Unit *unit, TokenId function)
{
    const Source *source = unit->source;
    TokenId open = next_token(source, function);

    if (!token_is(source, open, "("))
        return (Spans){0};
    return split_at_commas(unit->arena, source, inside_of(source, open));
}

/* ROCm's handles are void pointers, so a header that names the struct behind one gets void. */
static void dissolve_handle_struct(Unit *unit, TokenId name)
{
    const Source *source = unit->source;
    TokenId before = previous_token(source, name), after = next_token(source, name);
    Span type = {token_is(source, before, "struct") ? before : name, name};

    if (type.first != name && token_is(source, after, ";"))
        remove_tokens(unit, (Span){type.first, after});
    else if (!token_is_one_of(source, after, "{ :"))
        replace_tokens(unit, type, "void");
}

/* The variable in `p`, `(void *)p` or `p.data()`; NO_TOKEN for anything else. */
static TokenId pointer_in(const Source *source, Span value)
{
    TokenId first = value.first;

    if (token_is(source, first, "(") && partner_of(source, first) != value.last)
        first = next_token(source, partner_of(source, first));

    bool is_data = token_is(source, first + 1, ".") && token_is(source, first + 2, "data") &&
                   first + 4 == value.last;

    return is_identifier(source, first) && (first == value.last || is_data) ? first : NO_TOKEN;
}

static bool is_set_at(const Source *source, TokenId variable)
{
    return token_is(source, next_token(source, variable), "=") ||
           (token_is(source, previous_token(source, variable), "&") &&
            !token_is(source, next_token(source, variable), "["));
}

/* The same pointer among the arguments of the launch whose chevrons close there. */
static TokenId passed_to_launch(Unit *unit, TokenId chevrons, Str pointer)
{
    Spans arguments = arguments_of(unit, chevrons);

    vec_each (argument, &arguments) {
        TokenId passed = argument->first ? pointer_in(unit->source, *argument) : NO_TOKEN;

        if (passed && str_equal(token_text(unit->source, passed), pointer))
            return passed;
    }
    return NO_TOKEN;
}

static void check_registered_memory(Unit *unit, TokenId call)
{
    const Source *source = unit->source;
    const Scope *function = function_around(source, call);
    Spans arguments = arguments_of(unit, call);
    TokenId pointer = arguments.count ? pointer_in(source, arguments.items[0]) : NO_TOKEN;

    if (!pointer || !function || file_has_text(unit, str("UseHostPointerForRegisteredMem")))
        return;

    Str name = token_text(source, pointer);

    for (TokenId id = pointer + 1; id < partner_of(source, function->open); id++) {
        TokenId passed = token_is(source, id, ">>>") ? passed_to_launch(unit, id, name) : NO_TOKEN;

        if (passed)
            report(unit, passed, (Report){.id = DIAG_REGISTERED_ADDRESS},
                   "on some AMD systems a kernel cannot use the host's address of the registered "
                   "memory '%.*s'",
                   STR_ARG(name));
        if (passed || token_is(source, id, "cudaHostRegister") ||
            (str_equal(token_text(source, id), name) && is_set_at(source, id)))
            return;
    }
}

/* The types of A, B and C come in that order, in each of these functions. */
static void check_product_types(Unit *unit, TokenId call)
{
    const Source *source = unit->source;
    Spans arguments = arguments_of(unit, call), types = {0};

    vec_each (argument, &arguments)
        if (argument->first == argument->last &&
            str_starts_with(token_text(source, argument->first), "CUDA_R_"))
            vec_push(unit->arena, &types, *argument);
    if (types.count >= 3 && token_is(source, types.items[1].first, "CUDA_R_8I") &&
        token_is(source, types.items[2].first, "CUDA_R_32F"))
        report(unit, call,
               (Report){.id = DIAG_DIFFERS,
                        .cure = "Compute into CUDA_R_32I with CUBLAS_COMPUTE_32I, and convert and "
                                "scale the result in a kernel."},
               "hipBLAS refuses to multiply 8-bit integers into floats");
}

/* HIP never gives its own hipErrorAssert: a failed assertion is a trap like any other. A `case`
 * stays, since the switch may have both. */
static void expect_trap(Unit *unit, TokenId status, const char *trap)
{
    const Source *source = unit->source;
    const NameRow *row = find_name_row(str(trap));

    if (!token_is_one_of(source, previous_token(source, status), "== !=") &&
        !token_is_one_of(source, next_token(source, status), "== !="))
        return;
    replace_tokens(unit, (Span){status, status}, row->replacement);
    if (row->header)
        need_header(unit, status, row->header);
}

/* HIP has a class of node for a run of bytes and one for a box, and no call tells them apart. */
static void check_copy_node(Unit *unit, TokenId call)
{
    if (file_has_text(unit, str("BeginCapture")) || file_has_text(unit, str("AddMemcpyNode1D")))
        report(unit, call,
               (Report){.id = DIAG_DIFFERS,
                        .cure = "Change such a node with the call whose name ends in 1D, and keep "
                                "its parameters yourself."},
               "HIP neither tells nor changes a box for a node that copies one run of bytes, as a "
               "captured cudaMemcpyAsync does");
}

/* In CUDA a reset loads the device's variables anew. */
static void check_reset(Unit *unit, TokenId call)
{
    const Source *source = unit->source;
    const Scope *function = function_around(source, call);

    if (!function || !file_has_text(unit, str("Symbol")))
        return;
    for (TokenId id = call; id < partner_of(source, function->open); id++) {
        if (token_is_one_of(source, id, "return exit"))
            return;
        if (token_is_one_of(source, id, "<<< cudaMemcpyFromSymbol")) {
            report(unit, call,
                   (Report){.id = DIAG_DIFFERS, .cure = "Set them again with cudaMemcpyToSymbol."},
                   "HIP does not give the device's variables their first values again");
            return;
        }
    }
}

void check_host_call(Unit *unit, TokenId name, const NameRow *row)
{
    Str word = str(row->cuda);

    if (str_is_one_of(word, "cublasContext cublasLtContext cusparseContext cusolverDnContext "
                            "cusolverSpContext"))
        dissolve_handle_struct(unit, name);
    else if (str_is(word, "cudaErrorAssert"))
        expect_trap(unit, name, "cudaErrorLaunchFailure");
    else if (str_is(word, "CUDA_ERROR_ASSERT"))
        expect_trap(unit, name, "CUDA_ERROR_LAUNCH_FAILED");
    else if (str_is(word, "cudaHostRegister"))
        check_registered_memory(unit, name);
    else if (str_is_one_of(word, "cublasGemmEx cublasGemmEx_64 cublasSgemmEx cublasGemmBatchedEx "
                                 "cublasGemmStridedBatchedEx"))
        check_product_types(unit, name);
    else if (str_is_one_of(word, "cudaGraphMemcpyNodeGetParams cudaGraphMemcpyNodeSetParams "
                                 "cudaGraphExecMemcpyNodeSetParams"))
        check_copy_node(unit, name);
    else if (str_is(word, "cudaDeviceReset"))
        check_reset(unit, name);
    else if (str_is(word, "nvrtcCompileProgram"))
        report(
            unit, name, (Report){.id = DIAG_RUN_TIME_SOURCE},
            "the source that this compiles is translated and checked only when the program runs");
}
