/* Uses of the host APIs that renaming alone would get wrong: numbers cast to enums that HIP numbers
 * differently, structs filled by position, and arguments that decide what a call means. */
#include "rules/names/host_calls.h"
#include "rules/rules.h"
#include "syntax/clang/ask.h"

/* The enums whose numbers can be converted as the program runs; see api/blas_numbers.h. */
static const struct {
    const char *type, *converter;
} converted_enums[] = {
    {"cublasOperation_t", "cu2hip_blas_operation"},
    {"cublasFillMode_t", "cu2hip_blas_fill_mode"},
    {"cublasDiagType_t", "cu2hip_blas_diag_type"},
    {"cublasSideMode_t", "cu2hip_blas_side_mode"},
};

static const char *converter_for(const NameRow *row)
{
    for (size_t i = 0; i < sizeof converted_enums / sizeof converted_enums[0]; i++) {
        if (strcmp(row->cuda, converted_enums[i].type) == 0)
            return converted_enums[i].converter;
    }
    return NULL;
}

/* Whether some identifier of the file starts so. */
static bool mentions(const Source *source, const char *start)
{
    for (TokenId id = 1; id < source->tokens.count; id++) {
        if (is_identifier(source, id) && str_starts_with(token_text(source, id), start))
            return true;
    }
    return false;
}

/* The last token of the unary expression that starts at `first`, or NO_TOKEN. */
static TokenId unary_expression_end(const Source *source, TokenId first)
{
    TokenId last = first;
    while (token_is_one_of(source, last, "* & - + ! ~ ++ -- ::"))
        last = next_token(source, last);
    if (token_is(source, last, "(")) {
        const TokenId after = next_token(source, partner_of(source, last));
        const TokenKind kind = token_at(source, after)->kind;
        if (kind == TOKEN_IDENTIFIER || kind == TOKEN_NUMBER)
            return unary_expression_end(source, after); /* The brackets were another cast. */
        last = partner_of(source, last);
    } else if (!is_identifier(source, last) && token_at(source, last)->kind != TOKEN_NUMBER) {
        return NO_TOKEN;
    }
    for (;;) {
        const TokenId next = next_token(source, last);
        const TokenId angle = token_is(source, next, "<") ? template_end(source, next) : NO_TOKEN;
        if (token_is_one_of(source, next, "( ["))
            last = partner_of(source, next);
        else if (token_is_one_of(source, next, ". -> ::"))
            last = next_token(source, next);
        else if (token_is_one_of(source, next, "++ --"))
            last = next;
        else if (angle && token_is(source, next_token(source, angle), "("))
            last = angle;
        else
            return last;
    }
}

/* Whether a '(' there opens parameters or arguments, as in f(Type) or sizeof(Type). */
static bool follows_a_name(const Source *source, TokenId open)
{
    const TokenId before = previous_token(source, open);
    return is_identifier(source, before) && !token_is_one_of(source, before, "return case else");
}

/* What is cast to the type named at `type`, in any of the three spellings. Empty if no cast. */
static Span cast_operand(const Source *source, TokenId type)
{
    TokenId before = previous_token(source, type);
    const TokenId after = next_token(source, type);
    while (token_is_one_of(source, before, "enum const"))
        before = previous_token(source, before);
    if (token_is(source, before, "(") && token_is(source, after, ")")) {
        const TokenId first = next_token(source, after);
        const bool is_declarator =
            follows_a_name(source, before) || token_is_one_of(source, first, "const noexcept");
        const TokenId last = is_declarator ? NO_TOKEN : unary_expression_end(source, first);
        return last ? (Span){first, last} : (Span){0};
    }
    if (token_is_one_of(source, previous_token(source, before), "static_cast reinterpret_cast") &&
        token_is(source, after, ">"))
        return inside_of(source, next_token(source, after));
    /* Type (*function)(...) and std::function<Type(int)> are not casts. */
    if (token_is(source, after, "(") && function_around(source, type) &&
        !token_is_one_of(source, before, "< operator") &&
        !token_is(source, next_token(source, partner_of(source, after)), "("))
        return inside_of(source, after);
    return (Span){0};
}

static bool holds_cuda_name(Unit *unit, Span span)
{
    for (TokenId id = span.first; id <= span.last; id++) {
        if (is_identifier(unit->source, id) && cuda_name_at(unit, id))
            return true;
    }
    return false;
}

static bool is_idle_cast(Unit *unit, TokenId type, Span operand)
{
    return token_at(unit->source, operand.last)->kind != TOKEN_NUMBER &&
           ask_is_idle_cast(unit, type);
}

static void check_cast(Unit *unit, TokenId type, const NameRow *row)
{
    const Span operand = cast_operand(unit->source, type);
    if (!operand.first)
        return;
    const char *converter = converter_for(row);
    if (converter) {
        insert_before(unit, operand.first, format(unit->arena, "%s(", converter));
        insert_after(unit, operand.last, ")");
        need_header(unit, type, "api/blas_numbers.h");
    } else if (!holds_cuda_name(unit, operand) && !is_idle_cast(unit, type, operand)) {
        report(unit, type, (Report){.id = DIAG_RENUMBERED_ENUM, .cure = row->advice->text},
               "the enumerators of '%s' have other numbers in HIP", row->cuda);
    }
}

static bool is_zero(const Source *source, Span value)
{
    if (token_is(source, value.first, "{") && partner_of(source, value.first) == value.last) {
        const Span inner = inside_of(source, value.first);
        return !inner.first || is_zero(source, inner);
    }
    return value.first == value.last &&
           token_is_one_of(source, value.first, "0 0.0 0.f 0.0f NULL nullptr");
}

/* Type{...}, Type name{...} and Type name = {...}. */
static void check_braces(Unit *unit, TokenId type, const NameRow *row)
{
    const Source *source = unit->source;
    TokenId open = next_token(source, type);
    if (is_identifier(source, open))
        open = next_token(source, open);
    if (token_is(source, open, "="))
        open = next_token(source, open);
    if (!token_is(source, open, "{") || token_is(source, previous_token(source, type), "->"))
        return;
    const Spans values = split_at_commas(unit->arena, source, inside_of(source, open));
    for (size_t i = 0; i < values.count; i++) {
        const Span value = values.items[i];
        const bool is_copy = values.count == 1 && is_identifier(source, value.first);
        if (value.first && !token_is(source, value.first, ".") && !is_zero(source, value) &&
            !is_copy) {
            report(unit, type, (Report){.id = DIAG_REORDERED_MEMBERS, .cure = row->advice->text},
                   "HIP's '%s' has its members in another order", row->cuda);
            return;
        }
    }
}

static void check_event_flags(Unit *unit, TokenId function)
{
    const TokenId open = next_token(unit->source, function);
    if (token_is(unit->source, open, "(") &&
        split_at_commas(unit->arena, unit->source, inside_of(unit->source, open)).count == 2)
        need_header(unit, function, "api/events.h");
}

/* Code in memory is a code object if the file compiles it with NVRTC, and else most likely
 * NVIDIA's. */
static void check_image_source(Unit *unit, TokenId function)
{
    const Source *source = unit->source;
    if (mentions(source, "nvrtc"))
        return;
    Str loader = str("cuModuleLoad");
    const Advice *advice = built_in_name_row(loader, str_hash(loader))->advice;
    report(unit, function, (Report){.id = advice->diagnostic, .cure = advice->text},
           "'%.*s' loads only code that was built for AMD", STR_ARG(token_text(source, function)));
}

/* Only fetches with gradients are filtered that way. */
static void check_anisotropy(Unit *unit, TokenId member)
{
    const Source *source = unit->source;
    if (token_is(source, member + 1, "=") && !token_is_one_of(source, member + 2, "0 1") &&
        mentions(source, "tex") && file_has_text(unit, str("Grad")))
        report(unit, member, (Report){.id = DIAG_TEXTURE_SAMPLING},
               "anisotropic filtering takes its samples at slightly other places than NVIDIA's");
}

/* cuBLASLt takes a cuBLAS handle for one of its own, and hipBLASLt does not. */
static void check_handle_cast(Unit *unit, TokenId type)
{
    const Span operand = cast_operand(unit->source, type);
    if (operand.first && !is_zero(unit->source, operand) &&
        mentions(unit->source, "cublasHandle_t"))
        report(unit, type,
               (Report){.id = DIAG_DIFFERS, .cure = "Make this handle with cublasLtCreate."},
               "a hipBLAS handle cannot stand in for a hipBLASLt handle");
}

/* These headers of ROCm include the C++ standard library. */
static void check_c_includes(Unit *unit)
{
    if (!str_ends_with(str(unit->file->path), ".c"))
        return;
    for (size_t i = 0; i < unit->file->inclusions.count; i++) {
        const Inclusion *inclusion = &unit->file->inclusions.items[i];
        if (inclusion->file || !str_is_one_of(inclusion->name, "cublasLt.h cufftXt.h"))
            continue;
        report(unit, unit->source->directives.items[inclusion->directive].span.first + 2,
               (Report){.id = DIAG_NO_TWIN_HEADER, .cure = "Compile this file as C++."},
               "ROCm's twin of '%.*s' cannot be included from C", STR_ARG(inclusion->name));
    }
}

static void check_name(Unit *unit, TokenId id, const NameRow *row)
{
    const Str name = str(row->cuda);
    if (row->advice && row->advice->diagnostic == DIAG_RENUMBERED_ENUM)
        check_cast(unit, id, row);
    else if (row->advice && row->advice->diagnostic == DIAG_REORDERED_MEMBERS)
        check_braces(unit, id, row);
    else if (str_is(name, "cudaEventCreate"))
        check_event_flags(unit, id);
    else if (str_is(name, "cublasLtHandle_t"))
        check_handle_cast(unit, id);
    else if (str_is_one_of(
                 name, "cuModuleLoadData cuModuleLoadDataEx cuLibraryLoadData cudaLibraryLoadData"))
        check_image_source(unit, id);
    else
        check_host_call(unit, id, row);
}

void check_host_api_uses(Unit *unit)
{
    const Source *source = unit->source;
    check_c_includes(unit);
    for (TokenId id = 1; id < source->tokens.count; id++) {
        if (!is_identifier(source, id))
            continue;
        const Str word = token_text(source, id);
        const bool may_be_cudas = str_starts_with(word, "cu") || str_starts_with(word, "CU") ||
                                  str_starts_with(word, "nvrtc");
        const NameRow *row = may_be_cudas ? cuda_name_at(unit, id) : NULL;
        if (row)
            check_name(unit, id, row);
        else if (str_is(word, "maxAnisotropy"))
            check_anisotropy(unit, id);
    }
}
