/* Keeps the heads of functions that may say where the function runs. */
#include "survey/signatures.h"

static const char specifier_words[] =
    "__host__ __device__ __forceinline__ __noinline__ __inline__ inline static extern friend "
    "virtual explicit constexpr typename";

Span specifiers_of(const Source *source, const FunctionHead *head)
{
    return head->start < head->name ? (Span){head->start, previous_token(source, head->name)}
                                    : (Span){0};
}

static uint32_t mix(uint32_t hash, Str text)
{
    return hash * 16777619 + str_hash(text);
}

static bool is_friend(const Source *source, const FunctionHead *head)
{
    for (TokenId id = head->start; id && id < head->name; id = next_token(source, id))
        if (token_is(source, id, "friend"))
            return true;
    return false;
}

bool is_within_its_class(const Source *source, const FunctionHead *head)
{
    return scope_of(source, head->name)->kind == SCOPE_CLASS && !is_friend(source, head);
}

/* A sum, since a name counts the same as a qualifier and as a scope around. */
uint32_t owner_hash(const Source *source, const FunctionHead *head)
{
    TokenId id = previous_token(source, head->name);
    const Scope *scope = scope_of(source, head->name);
    uint32_t hash = 0;

    for (id = token_is(source, id, "~") ? previous_token(source, id) : id;
         token_is(source, id, "::"); id = previous_token(source, id)) {
        id = previous_token(source, id);
        if (!is_identifier(source, id))
            id = previous_token(source, template_start(source, id));
        hash += token_at(source, id)->hash;
    }
    if (is_friend(source, head))
        scope = &source->scopes.items[scope->parent];
    for (; scope->kind != SCOPE_FILE; scope = &source->scopes.items[scope->parent])
        hash += token_at(source, scope->name)->hash;
    return hash;
}

static TokenId name_of_parameter(const Source *source, TokenId first)
{
    Declared declared = first_declared(source, first);

    return declared.type.first ? declared.name : NO_TOKEN;
}

/* Names and defaults may differ between declarations. */
static uint32_t mix_parameters(uint32_t hash, const Source *source, TokenId open)
{
    TokenId name = NO_TOKEN;
    bool in_default = false;

    for (TokenId id = next_token(source, open); id && id < partner_of(source, open);
         id = in_default ? next_outer_token(source, id) : next_token(source, id)) {
        in_default = token_is(source, id, "=") || (in_default && !token_is(source, id, ","));
        if (token_is_one_of(source, previous_token(source, id), "( ,") && id > name)
            name = name_of_parameter(source, id);
        if (!in_default && id != name &&
            !(token_is(source, id, "void") && token_is(source, id + 1, ")")))
            hash = mix(hash, token_text(source, id));
    }

    TokenId after = next_token(source, partner_of(source, open));

    return token_is_one_of(source, after, "const volatile & && requires")
               ? mix(hash, token_text(source, after))
               : hash;
}

/* Templates can differ in their own parameters or their result alone, as with enable_if. */
static uint32_t mix_constraints(uint32_t hash, const Source *source, const FunctionHead *head)
{
    Span before = {head->start, head->name};

    if (token_is_one_of(source, previous_token(source, head->start), "> >>"))
        before.first = template_start(source, previous_token(source, head->start));
    if (!str_contains(span_text(source, before), "enable_if") &&
        !str_contains(span_text(source, before), "requires"))
        return hash;
    for (TokenId id = before.first; id && id < before.last; id = next_token(source, id))
        if (!token_is_one_of(source, id, specifier_words))
            hash = mix(hash, token_text(source, id));
    return hash;
}

uint32_t signature_hash(const Source *source, const FunctionHead *head)
{
    uint32_t hash = owner_hash(source, head);

    hash += token_is(source, previous_token(source, head->name), "~");
    for (TokenId id = head->name; id && id < head->open; id = next_token(source, id))
        hash = mix(hash, token_text(source, id));
    if (head->is_template)
        hash = mix_constraints(hash, source, head);
    return mix_parameters(hash, source, head->open);
}

Signature signature_of(const Source *source, const FunctionHead *head)
{
    const Token *name = token_at(source, head->name);
    Signature signature = {.name_hash = name->hash,
                           .owner_hash = owner_hash(source, head),
                           .hash = signature_hash(source, head),
                           .branch = name->branch,
                           .offset = name->start,
                           .is_template = head->is_template,
                           .is_within_class = is_within_its_class(source, head)};
    TokenId id = head->open;

    for (TokenId inner = next_token(source, id); inner && inner < partner_of(source, id);
         inner = next_outer_token(source, inner))
        signature.parameter_count += inner == id + 1 || token_is(source, inner, ",");
    while (id && !token_is_one_of(source, id, "; { ="))
        id = next_outer_token(source, id);
    signature.is_definition = token_is(source, id, "{");
    return signature;
}

/* A macro could hide the words, and is taken to be spelled without small letters or with "__". */
static bool may_name_space(const Source *source, Span specifiers)
{
    for (TokenId id = specifiers.first; id && id <= specifiers.last; id = next_token(source, id)) {
        Str text = token_text(source, id);

        if (is_identifier(source, id) && text.length > 1 &&
            (text.data[0] == '_' || (text.data[0] <= 'Z' && text.data[text.length - 1] <= 'Z')))
            return true;
    }
    return false;
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_signatures(const void *left, const void *right)
{
    const Signature *a = left, *b = right;

    if (a->name_hash != b->name_hash)
        return compare_numbers(a->name_hash, b->name_hash);
    return a->hash != b->hash ? compare_numbers(a->hash, b->hash)
                              : compare_numbers(a->offset, b->offset);
}

static bool says_the_same(const Signature *a, const Signature *b)
{
    return a->name_hash == b->name_hash && a->hash == b->hash && a->branch == b->branch &&
           a->is_within_class == b->is_within_class && strcmp(a->specifiers, b->specifiers) == 0;
}

/* Two that are alike stand for any number, since each then has another to be compared with. */
static void drop_repeats(ProjectFile *file)
{
    Signature *items = file->signatures.items;
    size_t kept = 0;

    vec_each (signature, &file->signatures)
        if (kept < 2 || !says_the_same(signature, &items[kept - 1]) ||
            !says_the_same(signature, &items[kept - 2]))
            items[kept++] = *signature;
    file->signatures.count = kept;
}

void note_signatures(Arena *arena, ProjectFile *file, const Source *source)
{
    FunctionHeads heads = find_function_heads(arena, source);

    vec_each (head, &heads) {
        Span specifiers = specifiers_of(source, head);

        if (head->is_instance || !may_name_space(source, specifiers))
            continue;
        vec_push(&file->arena, &file->signatures, signature_of(source, head));
        vec_last(&file->signatures)->specifiers =
            str_copy(&file->arena, span_text(source, specifiers));
    }
    vec_sort(&file->signatures, compare_signatures);
    drop_repeats(file);
}

const Signature *first_signature(const ProjectFile *file, uint32_t name_hash, uint32_t hash)
{
    const Signature *items = file->signatures.items;
    size_t low = 0, high = file->signatures.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (items[middle].name_hash < name_hash ||
            (items[middle].name_hash == name_hash && items[middle].hash < hash))
            low = middle + 1;
        else
            high = middle;
    }
    return low < file->signatures.count && items[low].name_hash == name_hash ? &items[low] : NULL;
}
