/* nvcc aligns dynamic shared memory to 16 bytes at least. Clang aligns it for the declared type,
 * behind the static variables, although any file may cast it to a wider one. */
#include "lex/type_names.h"
#include "lex/declared.h"
#include "rules/rules.h"
#include "syntax/clang/ask.h"

enum { DYNAMIC_ALIGNMENT = 16 };
enum { SAYS_EXTERN = 1, SAYS_SHARED = 2 };

/* Macros may give either word, or a whole statement that comes before. */
static unsigned storage_of(Unit *unit, Span words)
{
    Viewpoint from = viewpoint_at(unit, words.first);
    Arena scratch = {0};
    Pieces expanded = {0};
    unsigned storage = 0;

    expand_macros(&scratch, &from, pieces_of_span(&scratch, unit->source, words), &expanded);
    vec_each (piece, &expanded) {
        if (str_is(piece->text, ";"))
            storage = 0;
        else if (str_is(piece->text, "extern"))
            storage |= SAYS_EXTERN;
        else if (str_is(piece->text, "__shared__"))
            storage |= SAYS_SHARED;
    }
    arena_free(&scratch);
    return storage;
}

static bool is_dynamic_shared(Unit *unit, TokenId name)
{
    Span head = {statement_start(unit->source, name), name};

    return head.first < name && name - head.first < LONGEST_HEAD &&
           storage_of(unit, head) == (SAYS_EXTERN | SAYS_SHARED);
}

static bool is_aligned_enough(const Source *source, Span words)
{
    for (TokenId id = words.first; id && id <= words.last; id++) {
        uint64_t bytes;

        if (token_is(source, id - 1, "(") &&
            integer_literal_value(token_text(source, id), &bytes) && bytes >= DYNAMIC_ALIGNMENT)
            return true;
    }
    return false;
}

/* For all the instances and uses of the declaration that starts at the token. 0 where none is known
 * to be an array without a size. */
static int64_t asked_alignment(Unit *unit, TokenId first)
{
    Integers found = ask_dynamic_alignments(unit, first);
    int64_t largest = found.count ? *vec_last(&found) : 0;

    return largest && largest < DYNAMIC_ALIGNMENT ? DYNAMIC_ALIGNMENT : largest;
}

/* The attribute replaces the type's own alignment, so a type that may need more repeats it. NULL
 * where tokens do not show the type. */
static const char *alignment_of_type(Unit *unit, const Declared *array)
{
    const Source *source = unit->source;
    Span words = array->type;

    if (!words.first || token_is(source, words.last, ")"))
        return NULL;
    if (array->stars || basic_type_of(source, words) || element_type_of(source, words))
        return "";
    for (TokenId id = words.first; id && id <= words.last; id = next_token(source, id))
        if (storage_of(unit, (Span){id, id}))
            words.first = next_token(source, id);

    Span type = words.first <= words.last ? type_name_in(source, words) : (Span){0};

    return type.first ? format(unit->arena, " __align__(alignof(%s))", edited_text(unit, type))
                      : NULL;
}

static void align_array(Unit *unit, TokenId name)
{
    const Source *source = unit->source;
    Declared array = declared_at(source, name);
    TokenId last = name;

    while (token_is(source, next_token(source, last), "[") &&
           partner_of(source, next_token(source, last)))
        last = partner_of(source, next_token(source, last));

    TokenId after = next_token(source, last);
    Span attribute =
        token_is(source, after, "__align__") ? inside_of(source, after + 1) : (Span){0};

    if (is_aligned_enough(source, array.type) || is_aligned_enough(source, attribute))
        return;

    const char *of_type = alignment_of_type(unit, &array);
    int64_t asked = of_type ? 0 : asked_alignment(unit, statement_start(source, name));

    respell_tokens(unit, (Span){last, last},
                   format(unit->arena, "] __align__(%lld)%s",
                          (long long)(asked ? asked : DYNAMIC_ALIGNMENT), of_type ? of_type : ""));
}

static bool is_unsized_array(const Source *source, TokenId name)
{
    return is_identifier(source, name) && token_is(source, name + 1, "[") &&
           token_is(source, name + 2, "]");
}

/* The `[]` is in a macro's argument, or in a typedef, where clang does not accept it. */
static void align_hidden_array(Unit *unit, TokenId keyword)
{
    const Source *source = unit->source;
    Span whole = {statement_start(source, keyword), keyword};

    for (TokenId id = keyword; id && !token_is(source, id, ";"); id = next_token(source, id)) {
        if (token_is_one_of(source, id, "[ {"))
            return;
        whole.last = id;
    }

    int64_t asked = span_has(source, whole, "__shared__") && !is_claimed(unit, keyword) &&
                            !is_aligned_enough(source, whole)
                        ? asked_alignment(unit, whole.first)
                        : 0;

    if (!asked)
        return;

    Declared array = declared_at(source, whole.last);
    Span type = array.type.first ? type_name_in(source, array.type) : (Span){0};

    if (type.first && ask_has_fault(unit, whole.first, FAULT_ARRAY_BY_ALIAS))
        replace_tokens(
            unit, (Span){type.first, whole.last},
            format(unit->arena, "__remove_extent(%s) %s[] __align__(%lld)", edited_text(unit, type),
                   edited_text(unit, (Span){type.last + 1, whole.last}), (long long)asked));
    else
        respell_tokens(unit, (Span){keyword, keyword},
                       format(unit->arena, "extern __align__(%lld)", (long long)asked));
}

void align_dynamic_shared_memory(Unit *unit)
{
    const Source *source = unit->source;

    for (TokenId id = 1; id + 2 < source->tokens.count; id++) {
        if (is_unsized_array(source, id) && !is_ported(unit, id) && is_dynamic_shared(unit, id))
            align_array(unit, id);
        else if (token_is(source, id, "extern") && !is_ported(unit, id))
            align_hidden_array(unit, id);
    }
}
