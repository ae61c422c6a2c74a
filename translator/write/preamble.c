/* A header goes after the file's leading includes. If only an optional part of the file needs it,
 * such as `#ifdef GPU`, it goes under that condition, so that other builds do without ROCm. */
#include "write/preamble.h"

#include "unit/edits.h"
#include "unit/shield.h"
#include "unit/spellings.h"
#include "tables/templates.h"

#include <limits.h>

static const BranchFacts *facts_of(const Unit *unit, uint32_t branch)
{
    return &unit->file->branches.items[branch];
}

static const Directive *opening_line(const Source *source, uint32_t branch)
{
    return &source->directives.items[source->branches.items[branch].directive];
}

static uint32_t branch_of(const Unit *unit, TokenId token)
{
    return token_at(unit->source, token)->branch;
}

static bool is_include_guard(const Unit *unit, uint32_t branch)
{
    const BranchFacts *facts = facts_of(unit, branch);

    return !facts->previous && strcmp(facts->condition, "1") == 0;
}

/* The innermost branch around a need that a build can leave out, or the include guard. */
static uint32_t optional_branch(const Unit *unit, const Need *need)
{
    uint32_t branch = need->goes_first ? 0 : branch_of(unit, need->token);

    /* Whoever reads config.h tests for what it defines, and it depends on nothing. */
    bool is_harmless = need->header && (strcmp(need->header, "config.h") == 0 ||
                                        strcmp(need->header, ALIAS_HEADER) == 0);

    while (branch && !is_include_guard(unit, branch) &&
           (is_harmless || !facts_of(unit, branch)->is_open))
        branch = facts_of(unit, branch)->parent;
    return branch;
}

static bool is_same_arm(const Unit *unit, uint32_t one, uint32_t other)
{
    while (one && other &&
           strcmp(facts_of(unit, one)->condition, facts_of(unit, other)->condition) == 0) {
        one = facts_of(unit, one)->previous;
        other = facts_of(unit, other)->previous;
    }
    return !one && !other;
}

/* Whether every condition around `branch` stands around `inner` too, itself or repeated. */
static bool holds_wherever(const Unit *unit, uint32_t branch, uint32_t inner)
{
    for (; !branch_is_within(unit->source, inner, branch);
         branch = facts_of(unit, branch)->parent) {
        uint32_t twin = inner;

        while (twin && !is_same_arm(unit, twin, branch))
            twin = facts_of(unit, twin)->parent;
        if (!twin || !facts_of(unit, branch)->is_open)
            return false;
    }
    return true;
}

static bool is_provided(const Unit *unit, const Need *need)
{
    vec_each (provided, &unit->edits->provided) {
        if (!is_same_need(need, provided) || provided->token > need->token ||
            token_at(unit->source, provided->token)->scope != 0)
            continue;

        uint32_t branch = branch_of(unit, provided->token);
        Reach reach = reach_at(unit, provided->token);
        Str written = token_text(unit->source, provided->token);

        /* The conditions before it may test for HIP, which takes the runtime's header. */
        if (need->goes_first && branch && !is_include_guard(unit, branch))
            continue;
        /* An earlier run has put ours where it belongs. */
        if (str_contains(written, "cu2hip/") || str_contains(written, ALIAS_HEADER) ||
            holds_wherever(unit, branch, branch_of(unit, need->token)) ||
            (!need->goes_first && reach.in_pass[PASS_HOST] == LIVE &&
             reach.in_pass[PASS_DEVICE] == LIVE))
            return true;
    }
    return false;
}

/* A need that another's line serves too is dropped, and that line moves up if it has to. */
static bool is_served_by_another(const Unit *unit, Need *need)
{
    uint32_t branch = optional_branch(unit, need);

    vec_each (other, &unit->edits->needs) {
        if (other == need || !other->token || !is_same_need(need, other) ||
            !branch_is_within(unit->source, branch, optional_branch(unit, other)))
            continue;
        other->goes_first |= need->goes_first;
        other->before = other->before < need->before ? other->before : need->before;
        return true;
    }
    return false;
}

/* The end of the last line at file level in `branch`, before `limit`, that the header is to
 * follow: of the leading includes, or with `any_line`, of whatever a condition may depend on. */
static uint32_t offset_within(const Unit *unit, uint32_t branch, TokenId limit, bool any_line)
{
    const Source *source = unit->source;
    TokenId id = branch ? opening_line(source, branch)->span.last + 1 : 1;
    uint32_t offset = branch ? opening_line(source, branch)->end : offset_before_line(source, 1);
    bool is_pending = false;

    for (TokenId first = id; id < limit; id++) {
        const Token *token = token_at(source, id);
        const Directive *line = directive_of(source, id);

        if (!token->directive && !any_line && token->branch == branch)
            break;
        if (!token->directive)
            continue;
        if (line->span.last >= limit)
            break;
        is_pending |= any_line || line->kind == DIRECTIVE_INCLUDE ||
                      token_is(source, line->span.first + 2, "once") ||
                      str_ends_with(token_text(source, line->span.first + 2), "_SOURCE") ||
                      (id == first && branch && is_include_guard(unit, branch));
        if (is_pending && token->branch == branch && token->scope == 0 &&
            line->kind != DIRECTIVE_IF && line->kind != DIRECTIVE_ELSE) {
            offset = line->end;
            is_pending = false;
        }
        id = line->span.last;
    }
    return offset;
}

/* Repeats the lines of an #if, up to the given arm. */
static void add_arms(const Unit *unit, Buffer *lines, uint32_t arm)
{
    if (facts_of(unit, arm)->previous)
        add_arms(unit, lines, facts_of(unit, arm)->previous);
    buffer_format(lines, "%s\n", edited_text(unit, opening_line(unit->source, arm)->span));
}

static bool is_defined_within_braces(const Unit *unit, const Token *name)
{
    for (const Macro *first = map_get(&unit->project->macros, name->text); first;
         first = in_next_file(first))
        for (size_t at = 0; first->file == unit->file && at < first->in_file; at++)
            if (token_at(unit->source, token_at_offset(unit->source, first[at].offset))->scope != 0)
                return true;
    return false;
}

/* Before the braces, a macro that is defined within them would not yet have its value. */
static bool can_be_repeated(const Unit *unit, uint32_t arm)
{
    for (; arm; arm = facts_of(unit, arm)->previous) {
        Span line = opening_line(unit->source, arm)->span;

        for (TokenId id = line.first + 2; id <= line.last; id++)
            if (is_defined_within_braces(unit, token_at(unit->source, id)))
                return false;
    }
    return true;
}

/* A config.h on the include path has the defaults, so the file itself gives its settings. */
static void add_settings(const Unit *unit, Buffer *lines)
{
    const Settings *settings = unit->settings;

    if (!settings->support_on_include_path || settings->keep_line_numbers)
        return;
    if (settings->cuda_level != DEFAULT_CUDA_LEVEL)
        buffer_format(lines, "#define CU2HIP_CUDA_LEVEL %d\n", settings->cuda_level);
    if (settings->native_warp)
        buffer_add_text(lines, "#define CU2HIP_NATIVE_WARP 1\n");
}

static const char *lines_for(Unit *unit, const Need *need)
{
    Buffer lines = {.arena = unit->arena};

    if (need->alias) {
        add_alias(&lines, need->alias);
        return lines.data;
    }
    if (need->header[0] != '<' && strcmp(need->header, ALIAS_HEADER) != 0)
        return support_include(unit, need->header);

    bool is_rocms = str_starts_with(str(need->header), "<hip");

    return format(unit->arena, "%s#include %s\n",
                  is_rocms && needs_platform(unit) ? support_include(unit, PLATFORM_HEADER) : "",
                  include_spelling(unit, need->header));
}

/* Lines that are to stand at an offset. */
typedef struct {
    uint32_t offset;
    const char *text;
} Placed;

static bool opens_within_braces(const Unit *unit, uint32_t branch)
{
    return branch && token_at(unit->source, opening_line(unit->source, branch)->span.first)->scope;
}

static Placed place(Unit *unit, const Need *need)
{
    const Source *source = unit->source;
    const char *text = lines_for(unit, need);
    uint32_t branch = optional_branch(unit, need);
    bool has_conditions = false;

    /* An include cannot stand within braces, so the conditions that open there are repeated. */
    for (; opens_within_braces(unit, branch); branch = facts_of(unit, branch)->parent) {
        Buffer wrapped = {.arena = unit->arena};

        if (!facts_of(unit, branch)->is_open || !can_be_repeated(unit, branch))
            continue;
        add_arms(unit, &wrapped, branch);
        buffer_format(&wrapped, "%s#endif\n", text);
        text = wrapped.data;
        has_conditions = true;
    }
    return (Placed){need->goes_first ? offset_before_line(source, 1)
                                     : offset_within(unit, branch, need->before, has_conditions),
                    text};
}

/* Includes that follow each other, and share a shield. */
typedef struct {
    uint32_t offset;
    Buffer text;
    Strings headers;
    Map texts;
} Group;

static void insert_group(Unit *unit, Group *group)
{
    Shield shield = shield_for(unit, group->offset, group->headers);

    insert_lines(unit, group->offset,
                 format(unit->arena, "%s%s%s", shield.before, group->text.data, shield.after));
    *group = (Group){.text.arena = unit->arena};
}

static void insert_needs(Unit *unit)
{
    Group group = {.text.arena = unit->arena};

    vec_each (need, &unit->edits->needs) {
        if (!need->token)
            continue;

        Placed placed = place(unit, need);

        if (group.text.length && (placed.offset != group.offset || need->alias))
            insert_group(unit, &group);
        group.offset = placed.offset;
        if (map_get(&group.texts, str(placed.text)))
            continue;
        map_put(unit->arena, &group.texts, str(placed.text), need);
        buffer_add_text(&group.text, placed.text);
        if (need->header)
            vec_push(unit->arena, &group.headers, need->header);
    }
    if (group.text.length)
        insert_group(unit, &group);
}

static bool is_runtime(const Need *need)
{
    return need->header && strcmp(need->header, RUNTIME_HEADER) == 0;
}

/* The runtime, ROCm's other headers, ours, then aliases, which are not to reach into either. */
static int by_rank(const void *a, const void *b)
{
    const Need *first = a, *second = b;

    if (first->goes_first != second->goes_first)
        return second->goes_first - first->goes_first;
    if (!first->alias != !second->alias)
        return first->alias ? 1 : -1;

    if (is_runtime(first) != is_runtime(second))
        return is_runtime(second) - is_runtime(first);
    if (first->repeats_conditions != second->repeats_conditions)
        return first->repeats_conditions - second->repeats_conditions;

    int order = first->alias ? strcmp(first->alias->cuda, second->alias->cuda)
                             : strcmp(first->header, second->header);

    return order ? order : (int)first->token - (int)second->token;
}

void place_needs(Unit *unit)
{
    Buffer settings = {.arena = unit->arena};

    vec_each (need, &unit->edits->needs)
        need->repeats_conditions = opens_within_braces(unit, optional_branch(unit, need));
    vec_sort(&unit->edits->needs, by_rank);
    vec_each (need, &unit->edits->needs) {
        need->before = need->token;
        if (is_provided(unit, need))
            need->token = NO_TOKEN;
    }
    vec_each (need, &unit->edits->needs)
        if (need->token && is_served_by_another(unit, need))
            need->token = NO_TOKEN;
    /* These follow the line before them, so they come before what leads into the next. */
    unit->edits->next_order = -(int)unit->edits->needs.count;
    insert_needs(unit);
    unit->edits->next_order = INT_MIN;
    add_settings(unit, &settings);
    if (settings.length && unit->file->support_headers.count &&
        !str_contains(unit->source->bytes, settings.data))
        insert_lines(unit, offset_before_line(unit->source, 1), settings.data);
}
