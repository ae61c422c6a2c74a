#include "unit/edits.h"

#include "base/paths.h"
#include "tables/templates.h"

#include <limits.h>

/* What --single-source has made of a construct is not translated again. */
static void mark_vendor_choices(Unit *unit)
{
    const Source *source = unit->source;

    if (!str_contains(source->bytes, "CU2HIP_"))
        return;
    for (TokenId id = 1; id < source->tokens.count; id++)
        if (token_is_one_of(source, id, EITHER_MACRO " " ONLY_MACRO))
            for (TokenId end = partner_of(source, id + 1); id < end; id++)
                unit->edits->marks[id] = MARK_PORTED | MARK_CLAIMED;
}

Unit new_unit(Arena *arena, Project *project, ProjectFile *file, const Source *source,
              const UnitServices *services)
{
    Unit unit = {.arena = arena,
                 .settings = project->settings,
                 .project = project,
                 .file = file,
                 .source = source,
                 .services = services,
                 .edits = arena_new(arena, struct Edits, 1),
                 .searches = arena_new(arena, Map, 1)};

    unit.edits->at_token = arena_new(arena, Edit *, source->tokens.count + 1);
    unit.edits->marks = arena_new(arena, uint8_t, source->tokens.count + 1);
    mark_vendor_choices(&unit);
    return unit;
}

static Edit *edit_at(Unit *unit, TokenId token)
{
    Edit **edit = &unit->edits->at_token[token];

    if (!*edit)
        *edit = arena_new(unit->arena, Edit, 1);
    unit->edits->has_edits = true;
    return *edit;
}

static void replace(Unit *unit, Span span, const char *text, bool suits_nvcc)
{
    if (span.first == NO_TOKEN || span.last < span.first || is_ported(unit, span.first))
        return;
    for (TokenId id = span.first; id <= span.last; id++) {
        unit->edits->at_token[id] = NULL;
        claim_token(unit, id);
    }
    *edit_at(unit, span.first) = (Edit){.replacement = str_copy(unit->arena, str(text)),
                                        .last = span.last,
                                        .suits_nvcc = suits_nvcc};
}

void replace_tokens(Unit *unit, Span span, const char *text)
{
    replace(unit, span, text, false);
}

void remove_tokens(Unit *unit, Span span)
{
    replace_tokens(unit, span, "");
    if (unit->edits->at_token[span.first])
        unit->edits->at_token[span.first]->takes_blanks = true;
}

void respell_tokens(Unit *unit, Span span, const char *text)
{
    replace(unit, span, text, true);
}

/* A later insertion goes outside the earlier ones. */
void insert_before(Unit *unit, TokenId token, const char *text)
{
    if (token == NO_TOKEN || is_ported(unit, token))
        return;

    Edit *edit = edit_at(unit, token);

    edit->before = format(unit->arena, "%s%s", text, edit->before ? edit->before : "");
}

void insert_after(Unit *unit, TokenId token, const char *text)
{
    if (token == NO_TOKEN || is_ported(unit, token))
        return;

    Edit *edit = edit_at(unit, token);

    edit->after = format(unit->arena, "%s%s", edit->after ? edit->after : "", text);
}

void claim_token(Unit *unit, TokenId token)
{
    unit->edits->marks[token] |= MARK_CLAIMED;
}

bool is_claimed(const Unit *unit, TokenId token)
{
    return unit->edits->marks[token] & MARK_CLAIMED;
}

void insert_lines(Unit *unit, uint32_t offset, const char *text)
{
    struct Edits *edits = unit->edits;

    edits->has_edits = true;
    vec_push(unit->arena, &edits->insertions,
             (Insertion){.offset = offset, .order = edits->next_order++, .text = text});
}

void insert_lines_after(Unit *unit, const Directive *line, const char *text)
{
    insert_lines(unit, line->end, text);
    vec_last(&unit->edits->insertions)->order += INT_MIN / 2;
}

void remove_bytes(Unit *unit, uint32_t start, uint32_t end)
{
    unit->edits->has_edits = true;
    vec_push(unit->arena, &unit->edits->insertions,
             (Insertion){.offset = start, .order = INT_MAX, .end = end});
}

uint32_t offset_before_line(const Source *source, TokenId token)
{
    uint32_t offset = token_at(source, token)->start;

    while (offset > 0 && strchr(" \t", source->bytes.data[offset - 1]))
        offset--;
    return offset;
}

const char *translate_snippet(Unit *unit, TokenId token, Str text)
{
    enum { HEAD_TOKENS = 6 };
    const char *space = scope_of(unit->source, token)->is_host ? "__host__" : "__device__";
    bool in_function = scope_of(unit->source, token)->kind >= SCOPE_FUNCTION;

    /* The frame tells the rules where the text stands. */
    const char *framed =
        in_function ? format(unit->arena, "%s void frame() { %.*s\n}", space, STR_ARG(text))
                    : str_copy(unit->arena, text);
    const Source *source = lex_source(unit->arena, str(framed));
    Unit snippet = new_unit(unit->arena, unit->project, unit->file, source, unit->services);
    Span all = {1 + in_function * HEAD_TOKENS, (TokenId)source->tokens.count - 1 - in_function};

    snippet.outer = unit;
    snippet.outer_token = token;
    if (!source->too_deep)
        unit->services->apply_rules(&snippet);
    return all.first <= all.last ? edited_text(&snippet, all) : "";
}

static void add_need(Unit *unit, Need need)
{
    const Source *source = unit->source;

    vec_each (other, &unit->edits->needs) {
        if (is_same_need(&need, other) && other->token <= need.token &&
            branch_is_within(source, token_at(source, need.token)->branch,
                             token_at(source, other->token)->branch))
            return;
    }
    if (need.header)
        need.header = str_copy(unit->arena, str(need.header));
    vec_push(unit->arena, &unit->edits->needs, need);
}

static ReaderKind reader_at(const Unit *unit, TokenId token)
{
    const ProjectFile *file = unit->file;
    Reach reach = reach_at(unit, token);
    ReaderKind reader = READ_AS_HIP;

    if (reach.in_pass[PASS_HOST] < reach.in_pass[PASS_DEVICE] ||
        scope_of(unit->source, token)->is_device)
        return reader;
    each_file_in (includer, &file->reached_by)
        if ((*includer)->kind == FILE_HOST && reader != READ_AS_C)
            reader = strcmp(path_extension((*includer)->path), ".c") ? READ_AS_CPP : READ_AS_C;
    for (uint32_t branch = token_at(unit->source, token)->branch; branch && reader == READ_AS_C;
         branch = file->branches.items[branch].parent)
        if (strstr(file->branches.items[branch].condition, "__cplusplus"))
            reader = READ_AS_CPP;
    return reader;
}

void pass_header_on(Unit *unit, TokenId token, const char *header)
{
    ProjectFile *file = unit->file;
    NeededHeader needed = {.reader = reader_at(unit, token)};

    vec_each (other, &file->needed_headers)
        if (other->reader <= needed.reader && strcmp(other->header, header) == 0)
            return;
    needed.header = str_copy(&file->arena, str(header));
    vec_push(&file->arena, &file->needed_headers, needed);
}

static void need(Unit *unit, TokenId token, const char *header, bool goes_first)
{
    for (; unit->outer; unit = unit->outer)
        token = unit->outer_token;
    if (is_ported(unit, token) && !goes_first)
        return;
    if (unit->settings->single_source || unit->file->is_fragment)
        pass_header_on(unit, token, header);
    if (!unit->file->is_fragment)
        add_need(unit, (Need){.token = token,
                              .header = unit->settings->single_source ? ALIAS_HEADER : header,
                              .goes_first = goes_first});
}

void need_header(Unit *unit, TokenId token, const char *header)
{
    need(unit, token, header, false);
}

void need_header_first(Unit *unit, TokenId token, const char *header)
{
    need(unit, token, header, true);
}

void need_alias(Unit *unit, TokenId token, const NameRow *row)
{
    for (; unit->outer; unit = unit->outer)
        token = unit->outer_token;
    if (!unit->settings->single_source) {
        add_need(unit, (Need){.token = token, .alias = row});
        return;
    }
    need_header(unit, token, ALIAS_HEADER);
    vec_each (other, &unit->file->aliases)
        if (*other == row)
            return;
    vec_push(&unit->file->arena, &unit->file->aliases, row);
}

void need_compiler_flag(Unit *unit, TokenId token, const char *flag)
{
    if (liveness_of(reach_at(unit, token)) != DEAD)
        strings_add_once(&unit->file->arena, &unit->file->compiler_flags, flag);
}
