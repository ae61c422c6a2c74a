/* Decides for each arm of each #if whether it is compiled for AMD: surely, surely not, or
 * depending on a macro that the build may yet define. */
#include "survey/predefined.h"
#include "survey/survey.h"

enum { MAX_MACRO_DEPTH = 20, MAX_MACRO_USES = 2000 };

typedef struct {
    Arena *arena;
    Viewpoint from;
    bool keeps_nvidia_macros; /* The condition is not rewritten, so they are undefined. */
    Str undefined;            /* A name that is taken to be so. */
    int depth, budget;
} Judge;

static Value open_value(const Judge *judge, Str name, int64_t number)
{
    return (Value){number, str_copy(&judge->from.project->arena, name)};
}

static Value value_of_name(void *context, Str name, bool tests_definition);

/* Turns each `__has_include(<header>)` that names one of NVIDIA's into its answer. */
static Pieces answer_has_include(Arena *arena, Pieces pieces)
{
    Pieces answered = {0};

    for (size_t i = 0; i < pieces.count; i++) {
        size_t close = i;

        while (str_is(pieces.items[i].text, "__has_include") && close < pieces.count &&
               !str_is(pieces.items[close].text, ")"))
            close++;

        Pieces operand = {.items = pieces.items + i + 2,
                          .count = close > i + 2 ? close - i - 2 : 0};
        const IncludeRow *row = operand.count ? tested_include_row(arena, operand) : NULL;
        Piece answer = {.kind = TOKEN_NUMBER, .text = str(row && row->replacements ? "1" : "0")};

        vec_push(arena, &answered, row ? answer : pieces.items[i]);
        i = row ? close : i;
    }
    return answered;
}

/* A macro that takes arguments is expanded; any other name is judged when it is reached. */
static Value value_of_text(Judge *judge, Str text)
{
    Pieces pieces = answer_has_include(judge->arena, lex_pieces(judge->arena, text)), expanded;
    bool has_call = false;

    for (size_t i = 1; i < pieces.count; i++) {
        Piece *name = &pieces.items[i - 1], *next = &pieces.items[i];

        if (str_is(name->text, "defined") && str_is(next->text, "(") && i + 1 < pieces.count)
            next[1].is_final = true;
        else if (str_is(name->text, "defined"))
            next->is_final = true;
        else
            has_call |= name->kind == TOKEN_IDENTIFIER && str_is(next->text, "(");
    }
    if (has_call && expand_macros(judge->arena, &judge->from, pieces, &expanded))
        pieces = expanded;
    return evaluate(pieces, value_of_name, judge);
}

static Value value_of_macro(Judge *judge, const Macro *macro)
{
    if (judge->depth >= MAX_MACRO_DEPTH || judge->budget-- <= 0)
        return open_value(judge, macro->name, 0);
    judge->depth++;

    Value value = value_of_text(judge, macro->body);

    judge->depth--;
    return value;
}

static Value value_of_unknown_name(const Judge *judge, Str name)
{
    const NameRow *row = find_name_row(name);

    /* Headers that the survey does not read, and compilers, define macros too. */
    bool is_foreign = str_starts_with(name, "_") || (row && row->kind != NAME_NONE);

    if ((row && row->kind == NAME_NONE) ||
        (judge->from.project->settings->definitions_are_complete && !is_foreign))
        return (Value){0};
    return open_value(judge, name, 0);
}

/* After `#if !defined(NAME) && ...` and `#define NAME`, it is defined with or without flags. */
static bool is_defined_either_way(const Judge *judge, const Macro *macro)
{
    const ProjectFile *file = macro->file;
    Pass pass = judge->from.pass;

    if (!file || file != judge->from.file || judge->undefined.length || !macro->branch)
        return false;

    const BranchFacts *facts = &file->branches.items[macro->branch];

    if (facts->previous || file->branches.items[facts->parent].reach.in_pass[pass] != LIVE)
        return false;

    Judge unflagged = *judge;

    unflagged.undefined = macro->name;
    unflagged.from.offset = facts->offset;

    Value value = value_of_text(&unflagged, str(facts->condition));

    return value.number && !value.open_macro;
}

static Value value_of_name(void *context, Str name, bool tests_definition)
{
    Judge *judge = context;
    Value value = {0};

    if (judge->keeps_nvidia_macros && judge->depth == 0 && is_nvidia_macro(name))
        return value;
    if (judge->undefined.length && str_equal(name, judge->undefined))
        return value;
    if (predefined_value(&judge->from, name, tests_definition, &value))
        return value;

    MacroState state = macro_state(&judge->from, name);

    if (!state.is_projects_own || (!state.possible && is_nvidia_macro(name)))
        return value_of_unknown_name(judge, name);
    if (state.macro)
        value = tests_definition ? (Value){.number = 1} : value_of_macro(judge, state.macro);
    if (state.is_sure ||
        (tests_definition && state.macro && is_defined_either_way(judge, state.macro)))
        return value;
    return state.open_macro ? (Value){value.number, state.open_macro}
                            : open_value(judge, name, value.number);
}

/* These two know nothing but the vendor. */
static Value value_for_nvidia(void *context, Str name, bool tests_definition)
{
    (void)context, (void)tests_definition;
    return (Value){.open_macro = marks_hip_build(name) ? NULL : ""};
}

static Value value_for_amd(void *context, Str name, bool tests_definition)
{
    (void)context, (void)tests_definition;
    if (str_is_one_of(name, "__HIP_PLATFORM_NVIDIA__ __HIP_PLATFORM_NVCC__"))
        return (Value){0};
    return is_hip_macro(name) && !str_is(name, "__HIP_DEVICE_COMPILE__")
               ? (Value){.number = 1}
               : (Value){.open_macro = ""};
}

static bool mentions_hip(Arena *arena, const ProjectFile *file, uint32_t first)
{
    for (uint32_t arm = first; arm; arm = file->branches.items[arm].next) {
        Pieces pieces = lex_pieces(arena, str(file->branches.items[arm].condition));

        vec_each (piece, &pieces)
            if (marks_hip_build(piece->text) || str_starts_with(piece->text, "__HIP_"))
                return true;
    }
    return false;
}

/* Marks the arms of an #if that one vendor never takes. Gives the arm that it takes at the latest.
 */
static uint32_t mark_arms_not_for(Arena *arena, ProjectFile *file, uint32_t first, NameValue vendor)
{
    uint32_t last_resort = 0;

    for (uint32_t arm = first; arm; arm = file->branches.items[arm].next) {
        BranchFacts *facts = &file->branches.items[arm];
        Value value = evaluate(lex_pieces(arena, str(facts->condition)), vendor, NULL);

        if (last_resort || (!value.open_macro && !value.number))
            facts->is_ported = true;
        else if (!value.open_macro)
            last_resort = arm;
    }
    return last_resort;
}

static void find_ported_arms(Arena *arena, ProjectFile *file, uint32_t first)
{
    if (!mentions_hip(arena, file, first))
        return;
    mark_arms_not_for(arena, file, first, value_for_nvidia);

    /* Unless AMD is sure to find an arm of its own, it needs the other conditions translated. */
    uint32_t for_amd = mark_arms_not_for(arena, file, first, value_for_amd);

    for (uint32_t arm = first; arm; arm = file->branches.items[arm].next)
        file->branches.items[arm].has_hip_arm = for_amd && file->branches.items[for_amd].is_ported;
}

/* A header's host pass may be a HIP compiler's or a host compiler's. Where the two agree, it does
 * not matter which. */
static Value value_of_condition(const Judge *judge, const char *condition)
{
    Judge either = *judge, hip = *judge, host = *judge;
    Value value = value_of_text(&either, str(condition));

    if (!value.open_macro || strcmp(value.open_macro, "__CUDACC__") != 0)
        return value;
    hip.from.compiler = HIP_COMPILER;
    host.from.compiler = HOST_COMPILER;

    Value under_hip = value_of_text(&hip, str(condition));
    Value under_host = value_of_text(&host, str(condition));

    if (under_hip.open_macro || under_host.open_macro || !under_hip.number != !under_host.number)
        return value;
    return under_hip;
}

static void judge_pass(Judge *judge, BranchFacts *facts, const BranchFacts *before, Pass pass)
{
    judge->from.pass = pass;
    judge->budget = MAX_MACRO_USES;

    Value value = value_of_condition(judge, facts->condition);
    Liveness taken = value.open_macro ? MAYBE_LIVE : value.number ? LIVE : DEAD;

    facts->reach.in_pass[pass] = taken;
    facts->rest.in_pass[pass] = LIVE - taken;
    if (value.open_macro)
        facts->reach.open_macro = facts->rest.open_macro = value.open_macro;
    facts->holds_without_flags[pass] = before->rest_without_flags[pass] && value.number;
    facts->rest_without_flags[pass] = before->rest_without_flags[pass] && !value.number;
}

static void settle(Arena *arena, Project *project, ProjectFile *file, uint32_t index)
{
    static const BranchFacts no_arm = {.rest = {{LIVE, LIVE}}, .rest_without_flags = {true, true}};
    BranchFacts *facts = &file->branches.items[index];
    const BranchFacts *parent = &file->branches.items[facts->parent];
    const BranchFacts *before = facts->previous ? &file->branches.items[facts->previous] : &no_arm;

    if (!facts->previous)
        find_ported_arms(arena, file, index);

    Judge judge = {.arena = arena,
                   .from = {.project = project, .file = file, .offset = facts->offset},
                   .keeps_nvidia_macros = facts->has_hip_arm || parent->is_ported};

    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        judge_pass(&judge, facts, before, pass);
        facts->holds_without_flags[pass] &= parent->holds_without_flags[pass];
    }
    facts->reach = reach_of_both(facts->reach, before->rest);
    facts->rest = reach_of_both(facts->rest, before->rest);
    facts->is_open = facts->reach.in_pass[PASS_HOST] == MAYBE_LIVE ||
                     facts->reach.in_pass[PASS_DEVICE] == MAYBE_LIVE;
    facts->reach = reach_of_both(facts->reach, parent->reach);
    facts->is_ported |= parent->is_ported;
}

void settle_branches(Project *project, ProjectFile *file, uint32_t last)
{
    if (file->is_being_settled)
        return;
    file->is_being_settled = true;
    for (; file->settled_branches <= last; file->settled_branches++) {
        Arena arena = {0};

        settle(&arena, project, file, file->settled_branches);
        arena_free(&arena);
    }
    file->is_being_settled = false;
}
