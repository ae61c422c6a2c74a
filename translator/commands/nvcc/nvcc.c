/* From nvcc's command line to the steps of a build. */
#include "commands/nvcc/nvcc.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/answers.h"
#include "commands/nvcc/ccache.h"
#include "commands/nvcc/code_object.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/words.h"
#include "survey/foreign_headers.h"

#include <stdio.h>

static const char per_thread_macro[] = "CUDA_API_PER_THREAD_DEFAULT_STREAM";

/* Under ccache, preprocessed text has to tell NVIDIA's build from AMD's. */
static int run_real_nvcc(Arena *arena, const Strings *words)
{
    const char *nvcc = find_real_nvcc(arena), *output = NULL;
    Strings command = {0};

    if (!nvcc)
        return EXIT_TROUBLE;
    add_words(arena, &command, nvcc);
    add_all_words(arena, &command, words);
    if (!is_under_ccache() || !strings_contain(words, "-E")) {
        become_program(arena, &command);
        return EXIT_TROUBLE;
    }
    for (size_t i = 0; i + 1 < words->count; i++)
        if (strcmp(words->items[i], "-o") == 0)
            output = words->items[i + 1];
    if (run_program(arena, &command, (Capture){0}) != 0)
        return EXIT_DIAGNOSED;
    return mark_preprocessed_text(arena, true, output) ? EXIT_SUCCESS : EXIT_TROUBLE;
}

static void add_words_of_variable(Arena *arena, Strings *words, const char *name)
{
    Strings more = split_option_file(arena, variable(name) ? variable(name) : "");

    add_all_words(arena, words, &more);
}

static bool read_request(Build *build, const Strings *arguments)
{
    Strings words = {0};

    add_words_of_variable(build->arena, &words, "NVCC_PREPEND_FLAGS");
    add_all_words(build->arena, &words, arguments);
    add_words_of_variable(build->arena, &words, "NVCC_APPEND_FLAGS");
    build->request.host_compiler = variable("NVCC_CCBIN");
    return parse_request(build->arena, &words, &build->request);
}

static bool defines(const char *definition, const char *name)
{
    return str_is((Str){definition, strcspn(definition, "=(")}, name);
}

static bool is_defined(const Request *request, const char *name)
{
    vec_each (definition, &request->definitions)
        if (defines(*definition, name))
            return true;
    return false;
}

/* Either the flag or the macro asks for a default stream for each thread. */
static void settle_default_stream(Arena *arena, Request *request)
{
    if (is_defined(request, per_thread_macro))
        request->default_stream = "per-thread";
    else if (request->default_stream && word_matches(request->default_stream, "per-thread"))
        add_words(arena, &request->definitions, per_thread_macro);
}

/* Keeps NVIDIA's headers away from the compilers, and ROCm's and the system's from the translator.
 */
static void settle_folders(Build *build, Strings *folders)
{
    Arena *arena = build->arena;
    Strings kept = {0};

    vec_each (folder, folders) {
        const char *resolved = path_resolve(arena, *folder);
        bool is_toolkits = is_toolkit_include_folder(arena, *folder);

        /* A conda environment keeps other packages' headers among NVIDIA's. */
        if (is_toolkits && is_folder(path_join(arena, resolved, "../conda-meta")))
            add_words(arena, &build->request.host_flags, "-idirafter", *folder);
        if (is_toolkits || strcmp(resolved, "/usr/include") == 0 ||
            strcmp(resolved, build->toolkit.rocm.include_folder) == 0)
            continue;
        add_words(arena, &build->settings.include_folders, *folder);
        if (holds_copy_of_cccl(arena, resolved))
            add_words(arena, &build->request.host_flags, "-idirafter", *folder);
        else
            add_words(arena, &kept, *folder);
    }
    *folders = kept;
}

static void add_folders_of_variable(Build *build, const char *name)
{
    Str rest = str(variable(name) ? variable(name) : ""), folder;
    Strings folders = {0};

    while (str_split(&rest, ':', &folder))
        add_words(build->arena, &folders, folder.length ? str_copy(build->arena, folder) : ".");
    settle_folders(build, &folders);
}

static bool is_undefined(const Request *request, const char *definition)
{
    vec_each (name, &request->undefinitions)
        if (defines(definition, *name))
            return true;
    return false;
}

static bool make_settings(Build *build)
{
    Request *request = &build->request;
    int level = request->cuda_level;

    build->settings = (Settings){
        .cuda_level = level && level < DEFAULT_CUDA_LEVEL ? level : DEFAULT_CUDA_LEVEL,
        .jobs = 1,
        .definitions_are_complete = true,
        .warnings_are_errors = request->warnings_are_errors,
        .support_on_include_path = true,
        .keep_line_numbers = true,
        .translate_reached_headers = true,
    };
    settle_default_stream(build->arena, request);
    if (request->is_relocatable)
        add_words(build->arena, &build->settings.definitions, "__CUDACC_RDC__", "__CLANG_RDC__");
    vec_each (definition, &request->definitions)
        if (!is_undefined(request, *definition))
            add_words(build->arena, &build->settings.definitions, *definition);
    settle_folders(build, &request->include_folders);
    add_folders_of_variable(build, "CPATH");
    settle_folders(build, &request->system_folders);
    add_folders_of_variable(build, "CPLUS_INCLUDE_PATH");
    return read_translator_options(build->arena, &build->settings);
}

static bool compile(Build *build, const Input *source, const char *output)
{
    if (source->kind == INPUT_CUDA && build->request.makes_ptx &&
        build->request.phase < PHASE_PREPROCESS && !build->request.is_dry_run)
        return compile_cuda(build, source, output) && write_code_as_text(build->arena, output);
    if (source->kind == INPUT_CUDA)
        return compile_cuda(build, source, output);

    Build host = *build;

    host.request.definitions = macros_for_host_files(build);
    add_all_words(build->arena, &host.request.definitions, &build->request.definitions);
    return compile_host(&host, source, output);
}

static const char *output_of(const Build *build, const Input *source)
{
    Phase phase = build->request.phase;

    if (build->request.output || phase >= PHASE_PREPROCESS)
        return build->request.output;
    if (build->request.makes_ptx)
        return name_after(build, source->path, ".ptx");
    return name_after(build, source->path,
                      phase == PHASE_COMPILE ? ".o"
                      : phase == PHASE_CUBIN ? ".cubin"
                                             : ".fatbin");
}

static bool compile_each(Build *build)
{
    const Request *request = &build->request;

    vec_each (input, &request->inputs)
        if (input->kind != INPUT_LINKED && !compile(build, input, output_of(build, input)))
            return false;
    if (request->phase == PHASE_PREPROCESS && is_under_ccache())
        return mark_preprocessed_text(build->arena, false, request->output);
    return true;
}

/* Each object keeps its source's name, for the linker's messages and the archive's members. */
static bool compile_for_linking(Build *build, Strings *objects)
{
    vec_each (input, &build->request.inputs) {
        const char *object = input->path;

        if (input->kind != INPUT_LINKED) {
            const char *folder = new_scratch_file(build, "");

            if (!folder || !make_folders(folder))
                return false;
            object = path_join(build->arena, folder, path_base(name_after(build, object, ".o")));
            if (!compile(build, input, object))
                return false;

            /* As after -Xcompiler --version, by which builds ask for the host compiler. */
            if (!build->request.is_dry_run && !is_regular_file(object))
                return complain("the compiler made no object of '%s'", input->path);
        }
        add_words(build->arena, objects, object);
    }
    return true;
}

static const char *linked_output(const Build *build)
{
    const Request *request = &build->request;

    if (request->output)
        return request->output;
    if (request->phase == PHASE_DEVICE_LINK)
        return name_after(build, "a_dlink",
                          request->makes_cubin    ? ".cubin"
                          : request->makes_fatbin ? ".fatbin"
                                                  : ".o");
    return name_after(build, "a", request->phase == PHASE_LIBRARY ? ".a" : ".out");
}

static bool link_all(Build *build)
{
    const Request *request = &build->request;
    const char *output = linked_output(build);
    Strings objects = {0};

    if (!compile_for_linking(build, &objects))
        return false;
    if (request->phase == PHASE_DEVICE_LINK)
        return link_device_code(build, &objects, output);

    bool is_library = request->phase == PHASE_LIBRARY;
    bool links_device = is_library ? request->links_device_code : !request->skips_device_link;

    if (links_device && !add_missing_device_code(build, &objects))
        return false;
    return is_library ? make_library(build, &objects, output)
                      : link_program(build, &objects, output);
}

/* `--run NAME.exe` builds nothing. Meson checks the compiler so, and puts the name in quotes. */
static const char *finished_program(Arena *arena, const Request *request)
{
    if (!request->runs_program || request->inputs.count != 1)
        return NULL;

    Str path = str(request->inputs.items[0].path);

    if (str_starts_with(path, "\"") && str_ends_with(path, ".exe\""))
        path = str_slice(path, 1, path.length - 1);
    return str_ends_with(path, ".exe") ? str_copy(arena, path) : NULL;
}

static bool run_result(Build *build, const char *program)
{
    Strings command = {0};

    add_words(build->arena, &command,
              format(build->arena, strchr(program, '/') ? "%s" : "./%s", program));
    add_all_words(build->arena, &command, &build->request.program_arguments);
    show_command(build, &command);
    if (!build->request.is_dry_run)
        become_program(build->arena, &command);
    return build->request.is_dry_run;
}

static bool spares_inputs(const Build *build)
{
    const Request *request = &build->request;
    const char *outputs[] = {request->output, request->dependency_file};

    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        vec_each (input, &request->inputs)
            if (outputs[i] && strcmp(path_resolve(build->arena, outputs[i]),
                                     path_resolve(build->arena, input->path)) == 0)
                return complain("the output '%s' would overwrite an input", outputs[i]);
    return true;
}

void leave_tools_folder(void)
{
    const char *folders = variable("COMPILER_PATH");
    const char *ours = folders ? strstr(folders, TOOLS_FOLDER) : NULL;

    if (ours && ours[strlen(TOOLS_FOLDER)] == ':')
        setenv("COMPILER_PATH", ours + strlen(TOOLS_FOLDER ":"), true);
    else if (ours)
        unsetenv("COMPILER_PATH");
}

static bool finish_preparing(Build *build)
{
    return classify_inputs(&build->request) && spares_inputs(build) &&
           open_toolkit(build->arena, &build->toolkit) && make_settings(build);
}

bool prepare_build(Build *build, const Strings *words)
{
    return parse_request(build->arena, words, &build->request) && finish_preparing(build);
}

static int build_for_amd(Arena *arena, const Strings *words)
{
    Build build = {.arena = arena};
    const Request *request = &build.request;

    leave_tools_folder();
    if (!read_request(&build, words))
        return EXIT_TROUBLE;
    if (answer_question(arena, request))
        return EXIT_SUCCESS;

    const char *program = finished_program(arena, request);

    if (program)
        return run_result(&build, program) ? EXIT_SUCCESS : EXIT_DIAGNOSED;

    /* CMake asks -v for the toolkit's folder, with an input that is none. */
    bool shows_steps = request->is_verbose || request->is_dry_run;

    if (shows_steps && !open_toolkit(arena, &build.toolkit))
        return EXIT_TROUBLE;
    if (shows_steps)
        show_environment(&build);
    if (!finish_preparing(&build))
        return EXIT_TROUBLE;

    bool done = request->phase >= PHASE_COMPILE ? compile_each(&build) : link_all(&build);

    if (done && request->phase == PHASE_LINK && request->runs_program)
        done = run_result(&build, linked_output(&build));
    return done ? EXIT_SUCCESS : EXIT_DIAGNOSED;
}

static int print_identity(Arena *arena, bool is_nvidia)
{
    const char *text = describe_target(arena, is_nvidia);

    return text && write_output(NULL, str(text), "w") ? EXIT_SUCCESS : EXIT_TROUBLE;
}

static int run_words(Arena *arena, Strings words)
{
    bool is_nvidia,
        wants_identity = words.count && word_matches(*vec_last(&words), "--cu2hip-identity");

    words.count -= wants_identity;
    if (!take_own_flags(arena, &words) || !choose_vendor(arena, &is_nvidia))
        return EXIT_TROUBLE;
    if (wants_identity)
        return print_identity(arena, is_nvidia);
    if (is_under_ccache() && !check_ccache_settings(arena))
        return EXIT_TROUBLE;
    return is_nvidia ? run_real_nvcc(arena, &words) : build_for_amd(arena, &words);
}

int run_nvcc(int argc, char **argv)
{
    Arena arena = {0};
    Strings words = {0};

    for (int i = 1; i < argc; i++)
        add_words(&arena, &words, argv[i]);

    int code = run_words(&arena, words);

    arena_free(&arena);
    return code;
}

const char *toolkit_folder(Arena *arena)
{
    Toolkit toolkit;
    bool is_nvidia;

    if (!choose_vendor(arena, &is_nvidia))
        return NULL;
    if (!is_nvidia) {
        if (!open_toolkit(arena, &toolkit))
            return NULL;
        export_cuda_symbols(arena, &toolkit);
        return toolkit.root;
    }

    const char *nvcc = find_real_nvcc(arena);

    return nvcc ? path_folder(arena, path_folder(arena, path_resolve(arena, nvcc))) : NULL;
}
