#include "survey/own_ports.h"

#include "base/files.h"
#include "survey/predefined.h"

/* What an arm holds, as bits of BranchFacts.contents. */
enum {
    HAS_32 = 1,
    HAS_64 = 2,
    HAS_CONSTANT = 4, /* A macro for a number. */
    HAS_CLASH = 8,    /* What HIP means otherwise than translated code does. */
    HAS_NO_TWIN = 16,
};

static const char clashing_names[] =
    "warpSize __AMDGCN_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE__ __builtin_amdgcn_wavefrontsize "
    "hipDeviceAttributeWarpSize hipDeviceAttributeComputeCapabilityMajor __shfl __shfl_up "
    "__shfl_down __shfl_xor __ballot __any __all __lane_id hipcub rocprim hip_bfloat16";

static bool names_width(const Source *source, TokenId number)
{
    TokenId name = number - 1 - token_is(source, number - 1, "=");
    char text[64] = "";

    memcpy(text, token_text(source, name).data,
           token_text(source, name).length < sizeof text ? token_text(source, name).length : 0);
    return strcasestr(text, "warp") || strcasestr(text, "wave");
}

static unsigned contents_of_number(const Source *source, TokenId id)
{
    const Directive *line = directive_of(source, id);
    unsigned contents = line->body == id && line->span.last == id ? HAS_CONSTANT : 0;
    uint64_t value;

    if (!integer_literal_value(token_text(source, id), &value))
        return 0;
    if (value == 64)
        contents |= HAS_64 | (names_width(source, id) ? HAS_CLASH : 0);
    return contents | (value == 32 ? HAS_32 : 0) | (value == UINT64_MAX ? HAS_CLASH : 0);
}

static unsigned contents_of_name(const Source *source, TokenId id)
{
    Str name = token_text(source, id);
    const NameRow *row = find_name_row(name);

    if (row && row->kind == NAME_NONE && !token_is_one_of(source, id - 1, ". -> ::"))
        return HAS_NO_TWIN;
    if (str_is(name, "major") && token_is_one_of(source, id - 1, ". ->"))
        return HAS_CLASH;
    return str_starts_with(name, "__hip_bfloat16") || str_starts_with(name, "__hip_fp8") ||
                   str_is_one_of(name, clashing_names)
               ? HAS_CLASH
               : 0;
}

static bool has_vendor_test(const ProjectFile *file)
{
    vec_each (facts, &file->branches)
        if (facts->condition &&
            (strstr(facts->condition, "HIP") || strstr(facts->condition, "ROCM") ||
             strstr(facts->condition, "AMD") || strcasestr(facts->condition, "gfx")))
            return true;
    return false;
}

void note_contents_of_arms(ProjectFile *file, const Source *source)
{
    if (!has_vendor_test(file))
        return;
    for (TokenId id = 2; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);
        DirectiveKind line = directive_of(source, id)->kind;
        unsigned *contents = &file->branches.items[token->branch].contents;

        if (!token->branch || (line != DIRECTIVE_OTHER && line != DIRECTIVE_DEFINE))
            continue;
        if (token->kind == TOKEN_NUMBER)
            *contents |= contents_of_number(source, id);
        else if (token->kind == TOKEN_IDENTIFIER)
            *contents |= contents_of_name(source, id);
    }
    vec_each (inclusion, &file->inclusions) {
        const IncludeRow *row = find_include_row(inclusion->name);

        if (row && row->advice && row->advice->diagnostic == DIAG_NO_TWIN_HEADER &&
            !strchr(row->cuda, '/'))
            file->branches.items[inclusion->branch].contents |= HAS_NO_TWIN;
    }

    /* What lacks a twin may stand under a further test, of a version that CUDA 12.4 fails, so it
     * counts for its own arm alone. */
    for (size_t arm = file->branches.count; arm-- > 1;) {
        const BranchFacts *facts = &file->branches.items[arm];

        file->branches.items[facts->parent].contents |= facts->contents & ~(unsigned)HAS_NO_TWIN;
    }
}

static bool is_amd_compilers_macro(Str name)
{
    static const char *const starts[] = {"__gfx",      "__GFX",       "__AMDGCN",
                                         "__AMDGPU__", "__HIP_ARCH_", "HIP_VERSION"};

    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (str_starts_with(name, starts[i]))
            return true;
    return is_hip_macro(name);
}

bool chooses_own_port(const Project *project, Str name)
{
    vec_each (given, &project->given_macros)
        if (str_equal(given->name, name))
            return marks_hip_build(name);
    return is_amd_compilers_macro(name);
}

/* These two know only the vendor, and which of its own switches the project defines at all. */
static Value value_on_nvidia(void *project, Str name, bool tests_definition)
{
    (void)tests_definition;
    return (Value){.open_macro =
                       marks_hip_build(name) || chooses_own_port(project, name) ? NULL : ""};
}

static Value value_on_amd(void *context, Str name, bool tests_definition)
{
    const Project *project = context;
    bool is_undefined =
        marks_hip_build(name) && !is_amd_compilers_macro(name) && !map_get(&project->macros, name);

    (void)tests_definition;
    if (is_hip_macro(name) && !str_is(name, "__HIP_DEVICE_COMPILE__"))
        return (Value){.number = 1};
    return (Value){.open_macro = is_undefined ? NULL : ""};
}

typedef struct {
    Project *project;
    Arena arena;
} Chooser;

static Value value_of_arm(Chooser *chooser, const BranchFacts *facts, NameValue vendor)
{
    return evaluate(lex_pieces(&chooser->arena, str(facts->condition)), vendor, chooser->project);
}

static bool is_never_taken(Chooser *chooser, const ProjectFile *file, uint32_t arm,
                           NameValue vendor)
{
    const BranchFacts *facts = &file->branches.items[arm];
    Value value = value_of_arm(chooser, facts, vendor);

    for (uint32_t before = facts->previous; before;
         before = file->branches.items[before].previous) {
        Value earlier = value_of_arm(chooser, &file->branches.items[before], vendor);

        if (!earlier.open_macro && earlier.number)
            return true;
    }
    return !value.open_macro && !value.number;
}

/* The arm itself, or one around it. */
static bool lies_outside(Chooser *chooser, const ProjectFile *file, uint32_t arm, NameValue vendor)
{
    for (; arm; arm = file->branches.items[arm].parent)
        if (is_never_taken(chooser, file, arm, vendor))
            return true;
    return false;
}

/* Written for HIP, or translated already: its tests mean what they say. */
static bool is_hip_code(Chooser *chooser, const ProjectFile *file)
{
    vec_each (inclusion, &file->inclusions)
        if ((str_starts_with(inclusion->name, "hip/") ||
             str_contains(inclusion->name, "cu2hip/")) &&
            !lies_outside(chooser, file, inclusion->branch, value_on_nvidia))
            return true;
    return false;
}

static uint32_t first_arm(const ProjectFile *file, uint32_t arm)
{
    while (file->branches.items[arm].previous)
        arm = file->branches.items[arm].previous;
    return arm;
}

/* Our advice is to write small paths for AMD under __HIP_PLATFORM_AMD__. Those are no port. */
static bool shows_port(Chooser *chooser, const ProjectFile *file, uint32_t arm)
{
    unsigned contents = file->branches.items[arm].contents, others = 0;
    bool follows_advice = false;

    if (!(contents & (HAS_64 | HAS_CONSTANT | HAS_CLASH)))
        return false;
    for (uint32_t each = first_arm(file, arm); each; each = file->branches.items[each].next) {
        others |= each == arm ? 0 : file->branches.items[each].contents;
        follows_advice |=
            str_contains(str(file->branches.items[each].condition), "__HIP_PLATFORM_AMD__");
    }

    bool clashes = contents & HAS_CLASH || (contents & HAS_64 && others & HAS_32) ||
                   (contents & others & HAS_CONSTANT && !follows_advice);

    return clashes && !(others & HAS_NO_TWIN) &&
           is_never_taken(chooser, file, arm, value_on_nvidia) &&
           !lies_outside(chooser, file, arm, value_on_amd);
}

static bool is_part_of_cuda(Chooser *chooser, const ProjectFile *file)
{
    each_file_in (includer, &file->reached_by)
        if ((*includer)->kind == FILE_CUDA && !is_hip_code(chooser, *includer))
            return !is_hip_code(chooser, file);
    return false;
}

static bool may_have_port(const ProjectFile *file)
{
    return file->has_tokens && !file->is_excluded && has_vendor_test(file);
}

/* Marks the first arm that shows one. */
static bool find_port(Chooser *chooser)
{
    vec_each (file, &chooser->project->files) {
        for (uint32_t arm = 1; may_have_port(*file) && arm < (*file)->branches.count; arm++) {
            if (shows_port(chooser, *file, arm) && is_part_of_cuda(chooser, *file))
                return (*file)->branches.items[arm].shows_port = true;
        }
    }
    return false;
}

static bool leave_out_of_condition(Chooser *chooser, ProjectFile *file, BranchFacts *facts)
{
    Pieces pieces = lex_pieces(&chooser->arena, str(facts->condition));
    bool is_changed = false;

    vec_each (piece, &pieces) {
        if (chooses_own_port(chooser->project, piece->text)) {
            piece->text = str(PORT_LEFT_OUT);
            is_changed = true;
        }
    }
    if (is_changed)
        facts->condition = str_copy(&file->arena, pieces_text(&chooser->arena, pieces));
    return is_changed;
}

/* Where NVIDIA's arm cannot be translated, AMD's is all that there is. */
static bool needs_its_test(Chooser *chooser, const ProjectFile *file, uint32_t first)
{
    for (uint32_t arm = first; arm; arm = file->branches.items[arm].next)
        if (file->branches.items[arm].contents & HAS_NO_TWIN &&
            is_never_taken(chooser, file, arm, value_on_amd))
            return true;
    return false;
}

static void leave_out_of_file(Chooser *chooser, ProjectFile *file)
{
    for (uint32_t first = 1; first < file->branches.count; first++) {
        if (file->branches.items[first].previous || needs_its_test(chooser, file, first))
            continue;
        for (uint32_t arm = first; arm; arm = file->branches.items[arm].next) {
            BranchFacts *facts = &file->branches.items[arm];

            facts->leaves_port_out = leave_out_of_condition(chooser, file, facts);
        }
    }
}

void leave_out_own_port(Project *project)
{
    const Settings *settings = project->settings;
    Chooser chooser = {.project = project};
    bool is_open =
        settings->arms == ARMS_AUTO && !settings->single_source && !settings->native_warp;

    if (settings->arms == ARMS_CUDA || (is_open && find_port(&chooser)))
        vec_each (file, &project->files)
            if (may_have_port(*file) && !is_hip_code(&chooser, *file))
                leave_out_of_file(&chooser, *file);
    arena_free(&chooser.arena);
}

bool has_port_left_out(const Project *project)
{
    vec_each (file, &project->files)
        vec_each (facts, &(*file)->branches)
            if (facts->leaves_port_out)
                return true;
    return false;
}

static const char *const arms_names[] = {
    [ARMS_AUTO] = "auto", [ARMS_CUDA] = "cuda", [ARMS_HIP] = "hip", [ARMS_KEEP] = "keep"};

const char *name_of_arms(Arms arms)
{
    return arms_names[arms];
}

bool choose_arms(Settings *settings, const char *name)
{
    for (Arms arms = ARMS_AUTO; arms < COUNT_OF(arms_names); arms++) {
        if (strcmp(name, arms_names[arms]) == 0) {
            settings->arms = arms;
            settings->native_warp |= arms == ARMS_HIP;
            return true;
        }
    }
    return complain("--arms is auto, cuda, hip or keep, not '%s'", name);
}
