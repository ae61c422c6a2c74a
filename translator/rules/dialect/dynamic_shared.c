/* nvcc aligns dynamic shared memory to 16 bytes at least. Clang aligns it for the declared type,
 * behind the static variables, although any file may cast it to a wider one. */
#include "lex/type_names.h"
#include "lex/declared.h"
#include "rules/rules.h"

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

/* The attribute replaces the type's own alignment, so a type that may need more repeats it. */
static const char *alignment_of_type(Unit *unit, const Declared *array)
{
    const Source *source = unit->source;
    Span words = array->type;

    if (!words.first || array->stars || basic_type_of(source, words) ||
        element_type_of(source, words) || token_is(source, words.last, ")"))
        return "";
    for (TokenId id = words.first; id && id <= words.last; id = next_token(source, id))
        if (storage_of(unit, (Span){id, id}))
            words.first = next_token(source, id);

    Span type = words.first <= words.last ? type_name_in(source, words) : (Span){0};

    return type.first ? format(unit->arena, " __align__(alignof(%s))", edited_text(unit, type))
                      : "";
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

    if (!is_aligned_enough(source, array.type) && !is_aligned_enough(source, attribute))
        respell_tokens(unit, (Span){last, last},
                       format(unit->arena, "] __align__(%d)%s", DYNAMIC_ALIGNMENT,
                              alignment_of_type(unit, &array)));
}

void align_dynamic_shared_memory(Unit *unit)
{
    const Source *source = unit->source;

    for (TokenId id = 1; id + 2 < source->tokens.count; id++)
        if (token_is(source, id + 1, "[") && token_is(source, id + 2, "]") &&
            is_identifier(source, id) && !is_ported(unit, id) && is_dynamic_shared(unit, id))
            align_array(unit, id);
}
