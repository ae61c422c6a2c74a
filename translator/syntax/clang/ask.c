/* Answers questions from the facts of one parse, which the unit keeps. */
#include "syntax/clang/ask.h"

#include "syntax/clang/request.h"

/* A header is parsed alone first. One that counts on what comes before it is parsed once more,
 * through a file that includes it. */
typedef enum { PARSE_ALONE, PARSE_IN_INCLUDER, PARSE_FOR_SPACES, PARSE_COUNT } Parse;

enum { MOST_FILES_FOR_A_VALUE = 4 };

struct Syntax {
    Facts facts[PARSE_COUNT];
    bool is_parsed[PARSE_COUNT];
    bool has_failed;
};

/* ---- The facts ---- */

static int compare_facts(const void *left, const void *right)
{
    const Fact *a = left, *b = right;

    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

static const ProjectFile *first_includer(const ProjectFile *header)
{
    const ProjectFile *first = NULL;

    each_file_in (file, &header->reached_by)
        if (*file != header && (*file)->kind != FILE_HEADER && !(*file)->held_bytes.data &&
            (!first || strcmp((*file)->resolved, first->resolved) < 0))
            first = *file;
    return first;
}

static Facts parse_through(Unit *unit, TokenId question, const ProjectFile *main_file, Wish wish)
{
    Reply reply;

    unit->syntax->has_failed = !request_parse(unit, question, main_file, wish, &reply);

    Facts facts = {.items = (Fact *)reply.items.data, .count = reply.items.length / sizeof(Fact)};

    vec_sort(&facts, compare_facts);
    return facts;
}

/* A function's other declarations are likeliest in a file that names it. */
static const ProjectFile *file_for(const Unit *unit, TokenId question, Parse parse)
{
    if (parse != PARSE_FOR_SPACES)
        return parse == PARSE_ALONE ? unit->file : first_includer(unit->file);

    const char *name = str_copy(unit->arena, token_text(unit->source, question));
    ProjectFiles files = files_to_parse(unit, (Strings){.items = &name, .count = 1});

    return files.count ? files.items[0] : NULL;
}

static Facts facts_of(Unit *unit, TokenId question, Parse parse)
{
    if (unit->outer) /* A snippet is no file. */
        return (Facts){0};
    if (!unit->syntax)
        unit->syntax = arena_new(unit->arena, struct Syntax, 1);

    struct Syntax *syntax = unit->syntax;

    if (!syntax->is_parsed[parse] && !syntax->has_failed) {
        const ProjectFile *file = file_for(unit, question, parse);

        syntax->is_parsed[parse] = true;
        if (file)
            syntax->facts[parse] = parse_through(
                unit, question, file, parse == PARSE_FOR_SPACES ? WANTS_SPACES : WANTS_FACTS);
    }
    return syntax->facts[parse];
}

static size_t first_fact_from(Facts facts, uint32_t offset)
{
    size_t low = 0, high = facts.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (facts.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The distinct values, in order, of the facts of a kind at a token. */
static Integers values_in(Unit *unit, Parse parse, TokenId token, FactKind kind, uint32_t name_hash)
{
    Integers values = {0};

    if (reach_at(unit, token).in_pass[PASS_DEVICE] == DEAD)
        return values;

    Facts facts = facts_of(unit, token, parse);
    uint32_t offset = token_at(unit->source, token)->start;

    for (size_t at = first_fact_from(facts, offset);
         at < facts.count && facts.items[at].offset == offset; at++) {
        const Fact *fact = &facts.items[at];

        if (fact->kind == kind && fact->name_hash == name_hash &&
            (!values.count || *vec_last(&values) != fact->value))
            vec_push(unit->arena, &values, fact->value);
    }
    return values;
}

static Integers values_at(Unit *unit, TokenId token, FactKind kind, uint32_t name_hash)
{
    Integers values = values_in(unit, PARSE_ALONE, token, kind, name_hash);

    const ProjectFile *includer = first_includer(unit->file);

    /* A value only sharpens a warning. A large program can take many seconds to instantiate. */
    if (values.count || !includer ||
        (kind != FACT_OWNER && includer->reaches.count > MOST_FILES_FOR_A_VALUE))
        return values;
    return values_in(unit, PARSE_IN_INCLUDER, token, kind, name_hash);
}

/* A header's templates are instantiated by the files that include it. */
static Parse fullest_parse(const Unit *unit)
{
    return first_includer(unit->file) ? PARSE_IN_INCLUDER : PARSE_ALONE;
}

/* Then an inherited member may have been taken for CUDA's name. */
static bool lacks_base_class(const Unit *unit)
{
    vec_each (fact, &unit->syntax->facts[PARSE_ALONE])
        if (fact->kind == FACT_FAULT && fact->value == FAULT_UNKNOWN_BASE)
            return true;
    return false;
}

/* ---- The questions ---- */

bool ask_has_fault(Unit *unit, TokenId token, Fault fault)
{
    Integers faults = values_in(unit, fullest_parse(unit), token, FACT_FAULT, 0);

    vec_each (found, &faults)
        if (*found == fault)
            return true;
    return false;
}

Answer ask_is_projects_own(Unit *unit, TokenId identifier)
{
    uint32_t name_hash = str_hash(token_text(unit->source, identifier));
    Integers owners = values_at(unit, identifier, FACT_OWNER, name_hash);

    if (owners.count && !owners.items[0] && lacks_base_class(unit))
        owners = values_in(unit, fullest_parse(unit), identifier, FACT_OWNER, name_hash);

    if (!owners.count)
        return ask_has_fault(unit, identifier, FAULT_UNDECLARED) ? ANSWER_NO : ANSWER_UNKNOWN;
    if (owners.count > 1)
        return ANSWER_UNKNOWN;
    return owners.items[0] ? ANSWER_YES : ANSWER_NO;
}

/* Clang places a call where its qualifier starts. */
static TokenId start_of_qualifier(const Source *source, TokenId name)
{
    while (token_is(source, previous_token(source, name), "::")) {
        TokenId before = previous_token(source, previous_token(source, name));

        if (token_is_one_of(source, before, "> >>"))
            before = previous_token(source, template_start(source, before));
        if (!is_identifier(source, before))
            break;
        name = before;
    }
    return name;
}

static Integers values_of_template_parameter(Unit *unit, TokenId site, Str name)
{
    const Scope *function = function_around(unit->source, site);

    for (TokenId id = function ? function->head : NO_TOKEN; id && id < function->name; id++)
        if (str_equal(token_text(unit->source, id), name))
            return values_at(unit, id, FACT_NAME_VALUE, str_hash(name));
    return (Integers){0};
}

Integers ask_value_of_name(Unit *unit, TokenId site, Str name)
{
    Integers values = values_at(unit, site, FACT_NAME_VALUE, str_hash(name));

    if (values.count || !str_equal(token_text(unit->source, site), name))
        return values;
    values =
        values_at(unit, start_of_qualifier(unit->source, site), FACT_NAME_VALUE, str_hash(name));
    if (!values.count)
        values = values_at(unit, site, FACT_NAME_VALUE, str_hash(str("")));
    return values.count ? values : values_of_template_parameter(unit, site, name);
}

Integers ask_value_of_operand(Unit *unit, TokenId first)
{
    return values_at(unit, first, FACT_OPERAND, 0);
}

Integers ask_size_of_shared(Unit *unit, TokenId site, Str name)
{
    return values_at(unit, site, FACT_SHARED_SIZE, str_hash(name));
}

Integers ask_dynamic_alignments(Unit *unit, TokenId first)
{
    return values_in(unit, fullest_parse(unit), first, FACT_DYNAMIC_ALIGNMENT, 0);
}

bool ask_is_idle_cast(Unit *unit, TokenId type)
{
    Integers answers = values_at(unit, type, FACT_IDLE_CAST, 0);

    return answers.count == 1 && answers.items[0];
}

Integers ask_spaces_of_function(Unit *unit, TokenId name)
{
    return values_in(unit, PARSE_FOR_SPACES, name, FACT_SPACES, 0);
}
