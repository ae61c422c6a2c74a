/* Turns tokens into the words that the parser reads. */
#include "syntax/parser.h"

void add_word(Arena *scratch, Words *words, Token word, Origin origin)
{
    vec_push(scratch, &words->source.tokens, word);
    vec_push(scratch, &words->origins, origin);
}

/* Translated code has cu2hip_syncwarp for __syncwarp, and must be judged alike. */
static Str original_name(Arena *scratch, const TreeSource *from, Str name)
{
    if (from->as_written || !str_starts_with(name, "cu2hip_"))
        return name;

    Str bare = str_slice(name, strlen("cu2hip_"), name.length);
    const NameRow *row = find_name_row(str(format(scratch, "__%.*s", STR_ARG(bare))));

    row = row ? row : find_name_row(bare);
    return row && row->replacement && str_is(name, row->replacement) ? str(row->cuda) : name;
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
        add_word(scratch, words,
                 (Token){.text = original_name(scratch, from, piece->text), .kind = piece->kind},
                 (Origin){.site = piece->origin ? piece->origin : name,
                          .is_written = piece->origin != NO_TOKEN,
                          .within_macro = !piece->origin && piece != pieces.items});
    return use.last;
}

static void match_brackets(Arena *scratch, Source *words, uint32_t first)
{
    VEC(uint32_t) open = {0};

    for (uint32_t index = first; index < words->tokens.count; index++) {
        Token *word = &words->tokens.items[index];
        int bracket = word->kind == TOKEN_PUNCTUATOR ? word->text.data[0] : 0;

        if (bracket == '(' || bracket == '[' || bracket == '{') {
            vec_push(scratch, &open, index);
        } else if ((bracket == ')' || bracket == ']' || bracket == '}') && open.count) {
            word->partner = open.items[--open.count];
            words->tokens.items[word->partner].partner = index;
        }
    }
}

static Token word_of_token(Arena *scratch, const TreeSource *from, TokenId id)
{
    const Token *token = token_at(from->source, id);
    Token word = {.text = token->text, .kind = token->kind};

    if (token->kind == TOKEN_IDENTIFIER)
        word.text = original_name(scratch, from, word.text);
    return word;
}

void add_words(Arena *scratch, const TreeSource *from, Span span, Words *words)
{
    const Source *source = from->source;
    uint32_t first = (uint32_t)words->origins.count;

    for (TokenId id = span.first; id && id <= span.last; id = next_token(source, id)) {
        const Token *token = token_at(source, id);
        TokenId last = NO_TOKEN;

        if (!from->with_dead_arms && is_dead_on_device(from->file, token))
            continue;
        if (token->kind == TOKEN_IDENTIFIER && !from->as_written &&
            map_get_hashed(&from->project->macros, token->text, token->hash))
            last = add_expansion(scratch, from, id, words);
        if (last)
            id = last;
        else
            add_word(scratch, words, word_of_token(scratch, from, id),
                     (Origin){.site = id, .is_written = true});
    }
    match_brackets(scratch, &words->source, first);
}
