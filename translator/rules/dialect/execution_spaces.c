/* To nvcc, a function runs wherever any of its declarations says. To clang, declarations that
 * differ in __host__ or __device__ are different functions. So each gets what the others have. */
#include "rules/rules.h"
#include "survey/signatures.h"
#include "survey/spaces.h"
#include "syntax/clang/ask.h"
#include "syntax/reach_index.h"

/* A kernel is not taken for a device function here. */
static unsigned spaces_in(Unit *unit, const ProjectFile *file, uint32_t offset, Str specifiers)
{
    Viewpoint from = {
        .project = unit->project, .file = file, .offset = offset, .pass = PASS_DEVICE};
    Arena scratch = {0};
    unsigned spaces = spaces_of_pieces(&scratch, &from, lex_pieces(&scratch, specifiers));

    arena_free(&scratch);
    return spaces & AS_KERNEL ? spaces & ~ON_DEVICE : spaces;
}

/* Declarations in the arms of an #if may be alternatives. */
static bool is_always_live(const ProjectFile *file, uint32_t branch)
{
    Reach reach = file->branches.items[branch].reach;

    return reach.in_pass[PASS_HOST] == LIVE && reach.in_pass[PASS_DEVICE] == LIVE;
}

/* What the other declarations of one function say. */
typedef struct {
    Unit *unit;
    const FunctionHeads *heads; /* All of the unit's. */
    const FunctionHead *head;
    uint32_t hash; /* 0 until it is needed. */
    unsigned in_any, in_all;
    bool is_offered; /* A header declares it to other units. */
} Search;

static bool declares_same(Search *search, const ProjectFile *file, const Signature *other)
{
    const Source *source = search->unit->source;

    if (file == search->unit->file && other->offset == token_at(source, search->head->name)->start)
        return false;
    if (!is_always_live(file, other->branch))
        return false;
    /* A class declares a member once, so these are of two specialisations. */
    if (other->is_within_class && is_within_its_class(source, search->head))
        return false;
    return !search->head->is_instance || ((other->is_template || other->is_within_class) &&
                                          other->owner_hash == owner_hash(source, search->head));
}

static bool reaches_other_unit(const Unit *unit, const ProjectFile *header)
{
    each_file_in (includer, &header->reached_by)
        if ((*includer)->kind == FILE_CUDA && !file_reaches(*includer, unit->file))
            return true;
    return false;
}

static void search_file(Search *search, const ProjectFile *file)
{
    const Source *source = search->unit->source;
    uint32_t name_hash = token_at(source, search->head->name)->hash;
    const Signature *other = first_signature(file, name_hash, 0);
    bool takes_any_hash = search->head->is_instance;
    const char *last_read = NULL;

    if (other && !takes_any_hash) {
        search->hash = search->hash ? search->hash : signature_hash(source, search->head);
        other = first_signature(file, name_hash, search->hash);
    }
    for (; other && other <= vec_last(&file->signatures) && other->name_hash == name_hash &&
           (takes_any_hash || other->hash == search->hash);
         other++) {
        if ((last_read && strcmp(last_read, other->specifiers) == 0) ||
            !declares_same(search, file, other))
            continue;
        last_read = other->specifiers;

        unsigned spaces = spaces_in(search->unit, file, other->offset, str(other->specifiers));

        search->is_offered |= file != search->unit->file && reaches_other_unit(search->unit, file);
        search->in_any |= spaces;
        search->in_all &= spaces;
    }
}

/* Of the functions that may be the same under other spellings of their types. One of the two is a
 * prototype, or they would be two definitions. */
static unsigned spaces_of_namesakes(const Search *search, const ProjectFile *file)
{
    const Source *source = search->unit->source;
    uint32_t name_hash = token_at(source, search->head->name)->hash;
    const Signature *other = first_signature(file, name_hash, 0);
    unsigned spaces = 0;

    if (!other)
        return 0;

    Signature own = signature_of(source, search->head);

    for (; other <= vec_last(&file->signatures) && other->name_hash == name_hash; other++)
        if (other->hash != own.hash && other->owner_hash == own.owner_hash &&
            other->parameter_count == own.parameter_count &&
            other->is_template == own.is_template && other->is_definition != own.is_definition &&
            !(other->is_within_class && own.is_within_class) && is_always_live(file, other->branch))
            spaces |= spaces_in(search->unit, file, other->offset, str(other->specifiers));
    return spaces;
}

/* The survey keeps only declarations that may name a space, and all operators under one name. */
static bool may_specialise_host_template(const Search *search)
{
    const Source *source = search->unit->source;
    TokenId name = search->head->name;

    if (token_is(source, name, "operator"))
        return true;
    vec_each (other, search->heads) {
        if (!other->is_template ||
            !str_equal(token_text(source, other->name), token_text(source, name)))
            continue;

        Str specifiers = span_text(source, specifiers_of(source, other));

        if (!spaces_in(search->unit, search->unit->file, token_at(source, other->name)->start,
                       str(str_copy(search->unit->arena, specifiers))))
            return true;
    }
    return false;
}

/* Tokens tell neither which template a specialisation belongs to, nor that `uint` is `unsigned`. */
static unsigned settle_spaces(Search *search, unsigned own, unsigned of_namesakes)
{
    Unit *unit = search->unit;
    const FunctionHead *head = search->head;
    unsigned guess = own | search->in_any;

    if (head->is_instance ? own || !search->in_any : !(of_namesakes & ~guess))
        return head->is_instance ? own : guess;

    Integers answers = ask_spaces_of_function(unit, head->name);

    if (answers.count)
        return (unsigned)*vec_last(&answers) | (head->is_instance ? 0 : guess);
    if (!head->is_instance)
        return guess;
    if (may_specialise_host_template(search))
        return own;

    /* Libclang shows no explicit instantiation, but says if one finds no template as it is. */
    bool is_instantiation =
        token_is(unit->source, previous_token(unit->source, head->start), "template");

    return search->in_any == search->in_all &&
                   (!is_instantiation || ask_has_fault(unit, head->name, FAULT_NO_TEMPLATE))
               ? guess
               : own;
}

/* A header may be read by a host compiler too, which then needs the words defined. */
static void add_spaces(Unit *unit, const FunctionHead *head, unsigned missing)
{
    static const char *const words[] = {"", "__host__ ", "__device__ ", "__host__ __device__ "};

    insert_before(unit, head->start, words[missing]);
    if (unit->file->kind == FILE_HEADER && !str_contains(unit->source->bytes, "__device__"))
        need_header(unit, head->start, "hip_runtime.h");
}

static void complete_head(Unit *unit, const FunctionHeads *heads, const FunctionHead *head)
{
    Search search = {.unit = unit, .heads = heads, .head = head, .in_all = ~0u};
    const Token *name = token_at(unit->source, head->name);
    unsigned of_namesakes = 0;
    FileSet headers = headers_declaring(unit, name->hash);
    FileSet includers = includers_declaring(unit, name->hash);

    each_file_in (file, &headers) {
        search_file(&search, *file);
        of_namesakes |= spaces_of_namesakes(&search, *file);
    }
    each_file_in (file, &includers) {
        if (*file != unit->file && !head->is_instance) {
            search_file(&search, *file);
            of_namesakes |= spaces_of_namesakes(&search, *file);
        }
    }
    if (!search.in_any && !of_namesakes)
        return;

    const char *text =
        str_copy(unit->arena, span_text(unit->source, specifiers_of(unit->source, head)));
    unsigned own = spaces_in(unit, unit->file, name->start, str(text));
    unsigned all = (own | search.in_any | of_namesakes) & AS_KERNEL
                       ? own | search.in_any
                       : settle_spaces(&search, own, of_namesakes);

    if (all == ON_DEVICE && search.is_offered && unit->file->kind == FILE_CUDA &&
        !head->is_template && !strstr(text, "inline") && !strstr(text, "static"))
        need_compiler_flag(unit, head->name, "-fgpu-rdc");
    if (all & ON_DEVICE && !(all & AS_KERNEL) && all != own)
        add_spaces(unit, head, all & ~own);
}

void rewrite_execution_spaces(Unit *unit)
{
    if (unit->outer || !is_read_by_nvcc(unit))
        return;

    FunctionHeads heads = find_function_heads(unit->arena, unit->source);

    vec_each (head, &heads)
        if (is_always_live(unit->file, token_at(unit->source, head->name)->branch))
            complete_head(unit, &heads, head);
}
