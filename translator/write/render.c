#include "write/render.h"

#include "unit/edits.h"

typedef struct {
    const Unit *unit;
    Buffer out;
    uint32_t copied; /* The input is dealt with up to here. */
    size_t next_insertion;
    bool is_final;    /* The text goes into the file, not back to a rule. */
    bool lines_shift; /* Lines were put into a branch, whose #line a compiler may skip. */
} Renderer;

static const Edit *edit_of(const Unit *unit, TokenId id)
{
    static const Edit none = {0};

    return unit->edits->at_token[id] ? unit->edits->at_token[id] : &none;
}

static size_t count_lines(const Source *source, Span span)
{
    return line_at_offset(source, token_at(source, span.last)->end - 1) -
           line_at_offset(source, token_at(source, span.first)->start);
}

static void add_line_end(Renderer *renderer, bool in_directive)
{
    if (in_directive && !str_ends_with(buffer_text(&renderer->out), "\\"))
        buffer_add_text(&renderer->out, " \\");
    buffer_add_text(&renderer->out, renderer->unit->source->line_end);
}

static void add_with_line_ends(Renderer *renderer, const char *text, bool in_directive)
{
    while (*text) {
        size_t length = strcspn(text, "\r\n");

        buffer_add(&renderer->out, (Str){text, length});
        text += length;
        if (*text)
            add_line_end(renderer, in_directive);
        text += text[0] == '\r' && text[1] == '\n' ? 2 : *text != '\0';
    }
}

static void add_on_one_line(Renderer *renderer, const char *text)
{
    for (const char *limit = text + strlen(text); text < limit;) {
        const char *start = text;

        if (lex_token(&text, limit) < TOKEN_SPACE)
            buffer_add(&renderer->out, (Str){start, (size_t)(text - start)});
        else
            buffer_add_byte(&renderer->out, ' ');
    }
}

/* Adds a rule's text, which takes the place of that many line ends. */
static void add_text(Renderer *renderer, TokenId at, const char *text, size_t line_ends)
{
    bool in_directive = token_at(renderer->unit->source, at)->directive != 0;

    if (!text)
        return;
    if (!renderer->is_final) {
        buffer_add_text(&renderer->out, text);
    } else if (renderer->unit->settings->keep_line_numbers) {
        add_on_one_line(renderer, text);
        while (line_ends-- > 0)
            add_line_end(renderer, in_directive);
    } else {
        add_with_line_ends(renderer, text, in_directive);
    }
}

static void add_whole_lines(Renderer *renderer, const char *text)
{
    Str so_far = buffer_text(&renderer->out);

    if (so_far.length && !str_is(so_far, "\xef\xbb\xbf") && !str_ends_with(so_far, "\n") &&
        !str_ends_with(so_far, "\r"))
        add_line_end(renderer, false);
    add_with_line_ends(renderer, text, false);
}

static void add_line_number(Renderer *renderer)
{
    const Unit *unit = renderer->unit;

    add_whole_lines(renderer, format(unit->arena, "#line %u\n",
                                     line_at_offset(unit->source, renderer->copied)));
}

static void copy_plain(Renderer *renderer, uint32_t offset)
{
    if (offset <= renderer->copied)
        return;
    buffer_add(&renderer->out, str_slice(renderer->unit->source->bytes, renderer->copied, offset));
    renderer->copied = offset;
}

static void copy_up_to(Renderer *renderer, uint32_t offset)
{
    const struct Edits *edits = renderer->unit->edits;

    while (renderer->is_final && renderer->next_insertion < edits->insertions.count) {
        const Insertion *insertion = &edits->insertions.items[renderer->next_insertion];

        if (insertion->offset > offset)
            break;
        copy_plain(renderer, insertion->offset);
        renderer->next_insertion++;
        if (insertion->text)
            add_whole_lines(renderer, insertion->text);
        else
            renderer->copied = insertion->end;
        if (!insertion->text &&
            !strchr("\r\n", renderer->unit->source->bytes.data[insertion->end - 1]))
            continue;
        renderer->lines_shift = renderer->unit->settings->keep_line_numbers;
        if (renderer->lines_shift)
            add_line_number(renderer);
    }
    copy_plain(renderer, offset);
}

/* Renders the token, or the span that its replacement takes. Gives the last token. */
static TokenId add_edited(Renderer *renderer, TokenId id)
{
    const Source *source = renderer->unit->source;
    const Edit *edit = edit_of(renderer->unit, id);
    Span span = {id, edit->replacement ? edit->last : id};

    copy_up_to(renderer, token_at(source, id)->start);
    add_text(renderer, id, edit->before, 0);
    if (edit->replacement) {
        add_text(renderer, id, edit->replacement,
                 span.last > span.first ? count_lines(source, span) : 0);
        renderer->copied = token_at(source, span.last)->end;
    }
    copy_plain(renderer, token_at(source, span.last)->end);
    add_text(renderer, id, edit_of(renderer->unit, span.last)->after, 0);
    if (edit->takes_blanks)
        renderer->copied += (uint32_t)strspn(source->bytes.data + renderer->copied, " \t");
    return span.last;
}

const char *edited_text(const Unit *unit, Span span)
{
    Renderer renderer = {.unit = unit,
                         .out = {.arena = unit->arena},
                         .copied = token_at(unit->source, span.first)->start};

    for (TokenId id = span.first; id && id <= span.last; id++)
        id = add_edited(&renderer, id);
    return buffer_text(&renderer.out).data;
}

/* ---- Both vendors' text, for --single-source ---- */

static int parenthesis_balance(const char *text)
{
    int balance = 0;

    for (const char *limit = text ? text + strlen(text) : NULL; text < limit;) {
        const char *start = text;

        if (lex_token(&text, limit) == TOKEN_PUNCTUATOR)
            balance += (*start == '(') - (*start == ')');
    }
    return balance;
}

/* The shortest span from the token on in which both texts close the parentheses that they open,
 * as a macro's argument must. */
static Span balanced_span(const Unit *unit, TokenId first)
{
    const Source *source = unit->source;
    int original = 0, edited = 0;
    TokenId id = first;

    for (;; id = next_token(source, id)) {
        Span span = {id, edit_of(unit, id)->replacement ? edit_of(unit, id)->last : id};

        original += parenthesis_balance(str_copy(unit->arena, span_text(source, span)));
        edited += parenthesis_balance(edited_text(unit, span));
        id = span.last;
        if ((original <= 0 && edited <= 0) || !next_token(source, id))
            return (Span){first, id};
    }
}

static bool fills_its_lines(const Source *source, Span span)
{
    uint32_t start = offset_before_line(source, span.first);
    const char *after = source->bytes.data + token_at(source, span.last)->end;

    return !token_at(source, span.first)->directive &&
           (start == 0 || strchr("\r\n", source->bytes.data[start - 1])) &&
           strchr("\r\n", after[strspn(after, " \t")]);
}

/* A rule may quote the original in a comment, which is of no use beside the original. */
static const char *amd_text(const Unit *unit, Span span)
{
    const char *text = edited_text(unit, span), *after = text;

    if (lex_token(&after, text + strlen(text)) != TOKEN_COMMENT)
        return text;
    return after + strspn(after, " \t\n");
}

static void add_choice_of_lines(Renderer *renderer, Span span)
{
    const Unit *unit = renderer->unit;
    uint32_t start = offset_before_line(unit->source, span.first);
    Str indent = str_slice(unit->source->bytes, start, token_at(unit->source, span.first)->start);

    copy_up_to(renderer, start);
    add_with_line_ends(renderer,
                       format(unit->arena, "#ifdef __HIP_PLATFORM_AMD__\n%.*s%s\n#else\n",
                              STR_ARG(indent), amd_text(unit, span)),
                       false);
    copy_plain(renderer, token_at(unit->source, span.last)->end);
    add_with_line_ends(renderer, "\n#endif", false);
}

static const char *for_amd_only(const Unit *unit, const char *text)
{
    int space = text ? (int)strspn(text, " \n") : 0;

    return text ? format(unit->arena, "%.*s" ONLY_MACRO "(%s)", space, text, text + space) : NULL;
}

static TokenId add_for_both_vendors(Renderer *renderer, TokenId id)
{
    const Unit *unit = renderer->unit;
    const Source *source = unit->source;
    const Edit *edit = edit_of(unit, id);
    Span span = balanced_span(unit, id);

    if (edit->suits_nvcc && !edit->before && !edit_of(unit, edit->last)->after)
        return add_edited(renderer, id);
    Span statement = {id, span.last + token_is(source, span.last + 1, ";")};

    if (fills_its_lines(source, statement) && (edit->replacement || !token_is(source, id, "}"))) {
        add_choice_of_lines(renderer, statement);
        return statement.last;
    }
    copy_up_to(renderer, token_at(source, id)->start);
    if (span.last == id && !edit->replacement && parenthesis_balance(edit->before) == 0) {
        add_text(renderer, id, for_amd_only(unit, edit->before), 0);
        add_text(renderer, id, edit->before ? " " : NULL, 0);
        copy_plain(renderer, token_at(source, id)->end);
        if (edit->after && !strchr(" \n", *edit->after) &&
            token_at(source, id)->kind != TOKEN_PUNCTUATOR)
            add_text(renderer, id, " ", 0);
        add_text(renderer, id, for_amd_only(unit, edit->after), 0);
        return id;
    }
    add_text(renderer, id, EITHER_MACRO "((", 0);
    copy_plain(renderer, token_at(source, span.last)->end);
    add_text(renderer, id, format(unit->arena, "), (%s))", amd_text(unit, span)), 0);
    return span.last;
}

static int by_offset(const void *a, const void *b)
{
    const Insertion *first = a, *second = b;

    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

static bool ends_branch(const Source *source, TokenId id)
{
    const Directive *line = directive_of(source, id);

    return id == line->span.last && (line->kind == DIRECTIVE_ELSE || line->kind == DIRECTIVE_ENDIF);
}

Str render_unit(Unit *unit)
{
    const Source *source = unit->source;
    Renderer renderer = {.unit = unit, .out = {.arena = unit->arena}, .is_final = true};

    if (!unit->edits->has_edits)
        return source->bytes;
    vec_sort(&unit->edits->insertions, by_offset);
    for (TokenId id = 1; id < source->tokens.count; id++) {
        if (unit->edits->at_token[id])
            id = unit->settings->single_source ? add_for_both_vendors(&renderer, id)
                                               : add_edited(&renderer, id);
        if (unit->settings->keep_line_numbers && ends_branch(source, id)) {
            copy_up_to(&renderer, directive_of(source, id)->end);
            if (renderer.lines_shift)
                add_line_number(&renderer);
        }
    }
    copy_up_to(&renderer, (uint32_t)source->bytes.length);
    return buffer_text(&renderer.out);
}
