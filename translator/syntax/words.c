/* Turns tokens into the words that the parser reads. */
#include "syntax/parser.h"
#include "lex/idle_arms.h"

static bool is_dead(const TreeSource *from, const Token *token)
{
    return token->branch &&
           from->file->branches.items[token->branch].reach.in_pass[PASS_DEVICE] == DEAD;
}

/* The tokens of a macro's use. An alias of a macro with parameters takes arguments too. */
static Span use_of_macro(const Source *source, TokenId name)
{
    TokenId open = next_token(source, name);
    bool has_arguments = token_is(source, open, "(") && partner_of(source, open) > open;

    return (Span){name, has_arguments ? partner_of(source, open) : name};
}

/* Gives the last token that it has used, or NO_TOKEN if no macro starts here. */
static TokenId add_expansion(Arena *scratch, const TreeSource *from, TokenId name, Words *words)
{
    const Token *token = token_at(from->source, name);
    Viewpoint viewpoint = {
        .project = from->project, .file = from->file, .offset = token->start, .pass = PASS_DEVICE};
    Span use = use_of_macro(from->source, name);
    Pieces pieces;

    if (!find_macro(&viewpoint, token->text, NULL) ||
        !expand_macros(scratch, &viewpoint, pieces_of_span(scratch, from->source, use), &pieces))
        return NO_TOKEN;
    vec_each (piece, &pieces)
        vec_push(scratch, words,
                 (Word){.text = piece->text,
                        .kind = piece->kind,
                        .site = piece->origin ? piece->origin : name,
                        .within_macro = !piece->origin && piece != pieces.items});
    return use.last;
}

static void match_brackets(Arena *scratch, Words *words)
{
    VEC(uint32_t) open = {0};

    for (uint32_t index = 0; index < words->count; index++) {
        Word *word = &words->items[index];
        int bracket = word->kind == TOKEN_PUNCTUATOR ? word->text.data[0] : 0;

        if (bracket == '(' || bracket == '[' || bracket == '{') {
            vec_push(scratch, &open, index);
        } else if ((bracket == ')' || bracket == ']' || bracket == '}') && open.count) {
            word->partner = open.items[--open.count];
            words->items[word->partner].partner = index;
        }
    }
}

Words expand_span(Arena *scratch, const TreeSource *from, Span span)
{
    const Source *source = from->source;
    const Word nothing = {.text = {"", 0}};
    Words words = {.capacity = span.last > span.first ? span.last - span.first + 16 : 16};

    words.items = arena_grow(scratch, NULL, 0, words.capacity * sizeof(Word));
    vec_push(scratch, &words, nothing);
    for (TokenId id = span.first; id && id <= span.last; id = next_token(source, id)) {
        const Token *token = token_at(source, id);
        TokenId last = NO_TOKEN;

        if (is_dead(from, token) || test_before_idle_barrier(source, id).first)
            continue;
        if (token->kind == TOKEN_IDENTIFIER && !from->as_written &&
            map_get_hashed(&from->project->macros, token->text, token->hash))
            last = add_expansion(scratch, from, id, &words);
        if (last)
            id = last;
        else
            vec_push(scratch, &words, (Word){.text = token->text, .kind = token->kind, .site = id});
    }
    vec_push(scratch, &words, nothing);
    match_brackets(scratch, &words);
    return words;
}
