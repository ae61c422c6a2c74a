/* The flags of nvcc 11 to 13. One that is not here is an error, as it is for nvcc. */
#include "commands/nvcc/flags.h"

#define SETS(kind_of_flag, name) .kind = (kind_of_flag), .field = offsetof(Request, name)
#define SWITCH(name) SETS(FLAG_SWITCH, name)
#define TEXT(name) SETS(FLAG_TEXT, name)
#define CHOICE(name, words) TEXT(name), .text = (words)
#define PATHS(name) SETS(FLAG_PATHS, name)
#define SHELL_WORDS(name) SETS(FLAG_SHELL_WORDS, name)
#define MEANS(words) .kind = FLAG_SHORTHAND, .text = (words)
#define FOR_CLANG(word) .kind = FLAG_FOR_CLANG, .text = (word)
#define TOOL_OPTIONS(harmless) .kind = FLAG_TOOL_OPTIONS, .text = (harmless)
#define NO_EFFECT .kind = FLAG_NO_EFFECT
#define REFUSED(reason) .kind = FLAG_REFUSED, .text = (reason)
#define WITH_VALUE .takes_value = true

static const char no_ptx[] = "AMD GPUs run no PTX; use -fatbin, which cuModuleLoad() takes too";
static const char windows_only[] = "it is for Windows";
static const char nvidia_only[] = "it needs NVIDIA's own tools; leave it out of the AMD build";

static const char harmless_for_ptxas[] =
    "-O* --opt-level* -w --disable-warnings -Werror --warning-as-error -warn-* --warn-* "
    "-suppress-* --suppress-* -regUsageLevel* "
    "--register-usage-level* -allow-expensive-optimizations* --allow-expensive-optimizations* "
    "-lineinfo --generate-line-info -g --device-debug -dlcm=ca --def-load-cache=ca -dscm=wb "
    "--def-store-cache=wb -split-compile* --split-compile* -fmad=true --fmad=true -m64 "
    "-disable-optimizer-consts --disable-optimizer-constants -abi=*";
static const char harmless_for_nvlink[] =
    "-w --disable-warnings -Werror --warning-as-error -v --verbose -suppress-* --suppress-* -g "
    "--debug -dlto -lto --link-time-opt -maxrregcount* --maxrregcount* -ignore-host-info "
    "--ignore-host-info -use-host-info --use-host-info";
static const char harmless_for_cudafe[] =
    "--diag_* --display_error_number --no_display_error_number --brief_diagnostics --remarks "
    "--error_limit* -w --no_warnings --promote_warnings --pending_instantiations*";

const Flag nvcc_flags[] = {
    /* Phases. */
    {"compile", "c", SWITCH(only_compiles)},
    {"device-c", "dc", MEANS("-rdc=true -c")},
    {"device-w", "dw", MEANS("-rdc=false -c")},
    {"device-link", "dlink", SWITCH(links_device_code)},
    {"link", "link", NO_EFFECT},
    {"lib", "lib", SWITCH(makes_library)},
    {"run", "run", SWITCH(runs_program)},
    {"fatbin", "fatbin", SWITCH(makes_fatbin)},
    {"cubin", "cubin", SWITCH(makes_cubin)},
    {"preprocess", "E", SWITCH(only_preprocesses)},
    {"ptx", "ptx", SWITCH(makes_ptx)},
    {"optix-ir", "optix-ir", REFUSED(nvidia_only)},
    {"ltoir", "ltoir", REFUSED(nvidia_only)},
    {"cuda", "cuda", REFUSED(nvidia_only)},

    /* Dependency files. --omit-system-headers is ours: the half that -MM and -MMD share. */
    {"generate-dependencies", "M", SWITCH(only_lists_dependencies)},
    {"generate-nonsystem-dependencies", "MM", MEANS("-M --omit-system-headers")},
    {"generate-dependencies-with-compile", "MD", SWITCH(lists_dependencies)},
    {"generate-nonsystem-dependencies-with-compile", "MMD", MEANS("-MD --omit-system-headers")},
    {"omit-system-headers", NULL, SWITCH(omits_system_headers)},
    {"dependency-output", "MF", TEXT(dependency_file)},
    {"dependency-target-name", "MT", SETS(FLAG_ITEM, dependency_targets)},
    {"generate-dependency-targets", "MP", SWITCH(adds_phony_targets)},

    /* Files and paths. */
    {"output-file", "o", TEXT(output)},
    {"output-directory", "odir", TEXT(output_folder)},
    {"x", "x", CHOICE(language, "c c++ cu")},
    {"options-file", "optf", .kind = FLAG_OPTION_FILES},
    {"define-macro", "D", SETS(FLAG_LIST, definitions)},
    {"undefine-macro", "U", SETS(FLAG_LIST, undefinitions)},
    {"include-path", "I", PATHS(include_folders)},
    {"system-include", "isystem", PATHS(system_folders)},
    {"pre-include", "include", PATHS(pre_includes)},
    {"library", "l", PATHS(libraries)},
    {"library-path", "L", PATHS(library_folders)},
    {"compiler-bindir", "ccbin", TEXT(host_compiler)},
    {"archiver-binary", "arbin", TEXT(archiver)},
    {"cudart", "cudart", CHOICE(runtime_library, "none shared static hybrid")},
    {"cudadevrt", "cudadevrt", NO_EFFECT, WITH_VALUE},
    {"libdevice-directory", "ldir", NO_EFFECT, WITH_VALUE},
    {"target-directory", "target-dir", NO_EFFECT, WITH_VALUE},
    {"objdir-as-tempdir", "objtemp", NO_EFFECT},
    {"allow-unsupported-compiler", "allow-unsupported-compiler", NO_EFFECT},
    {"dont-use-profile", "noprof", NO_EFFECT},

    /* The language. */
    {"std", "std", CHOICE(standard, "c++03 c++11 c++14 c++17 c++20 c++23")},
    {"machine", "m", CHOICE(machine, "64")},
    {"m64", "m64", NO_EFFECT},
    {"no-exceptions", "noeh", MEANS("-Xcompiler=-fno-exceptions")},
    {"ftemplate-depth", "ftemplate-depth", FOR_CLANG("-ftemplate-depth="), WITH_VALUE},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit",
     FOR_CLANG("-ftemplate-backtrace-limit="), WITH_VALUE},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", NO_EFFECT},
    {"extended-lambda", "extended-lambda", NO_EFFECT},
    {"expt-extended-lambda", "expt-extended-lambda", NO_EFFECT},
    {"no-host-device-initializer-list", "nohdinitlist", NO_EFFECT},
    {"no-host-device-move-forward", "nohdmoveforward", NO_EFFECT},
    {"static-global-template-stub", "static-global-template-stub", NO_EFFECT, WITH_VALUE},
    {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", NO_EFFECT,
     WITH_VALUE},
    {"default-stream", "default-stream", CHOICE(default_stream, "legacy null per-thread")},
    {"no-align-double", "no-align-double", REFUSED("it changes how 32-bit code lays out data")},

    /* Device code. */
    {"gpu-architecture", "arch", .kind = FLAG_LEVELS},
    {"gpu-code", "code", .kind = FLAG_LEVELS},
    {"generate-code", "gencode", .kind = FLAG_LEVELS},
    {"relocatable-device-code", "rdc", SETS(FLAG_BOOLEAN, is_relocatable)},
    {"use_fast_math", "use_fast_math", SWITCH(uses_fast_math)},
    {"ftz", "ftz", CHOICE(flushes_denormals, "true false")},
    {"prec-div", "prec-div", CHOICE(divides_precisely, "true false")},
    {"prec-sqrt", "prec-sqrt", CHOICE(roots_precisely, "true false")},
    {"fmad", "fmad", CHOICE(fuses, "true false")},
    {"device-debug", "G", SWITCH(debugs_device)},
    {"dopt", "dopt", CHOICE(optimises_debugged_device, "on")},
    {"generate-line-info", "lineinfo", SWITCH(has_line_info)},
    {"resource-usage", "res-usage", SWITCH(shows_resources)},
    {"frandom-seed", "frandom-seed", FOR_CLANG("-frandom-seed="), WITH_VALUE},
    {"entries", "e", NO_EFFECT, WITH_VALUE},
    {"maxrregcount", "maxrregcount", SETS(FLAG_NUMBER, most_registers)},
    {"restrict", "restrict", NO_EFFECT},
    {"extra-device-vectorization", "extra-device-vectorization", NO_EFFECT},
    {"Ofast-compile", "Ofc", NO_EFFECT, WITH_VALUE},
    {"dlink-time-opt", "dlto", NO_EFFECT},
    {"lto", "lto", NO_EFFECT},
    {"gen-opt-lto", "gen-opt-lto", NO_EFFECT},
    {"jump-table-density", "jtd", NO_EFFECT, WITH_VALUE},
    {"optimization-info", "opt-info", NO_EFFECT, WITH_VALUE},
    {"keep-device-functions", "keep-device-functions", NO_EFFECT},
    {"source-in-ptx", "src-in-ptx", NO_EFFECT},
    {"extensible-whole-program", "ewp", NO_EFFECT},
    {"no-compress", "no-compress", NO_EFFECT},
    {"compress-mode", "compress-mode", NO_EFFECT, WITH_VALUE},
    {"relocatable-ptx", "reloc-ptx", REFUSED(no_ptx)},
    {"device-stack-protector", "device-stack-protector", REFUSED(nvidia_only), WITH_VALUE},
    {"sanitize", "sanitize", REFUSED(nvidia_only), WITH_VALUE},
    {"compile-as-tools-patch", "astoolspatch", REFUSED(nvidia_only)},
    {"fdevice-syntax-only", "fdevice-syntax-only", REFUSED(nvidia_only)},
    {"fdevice-time-trace", "fdevice-time-trace", REFUSED(nvidia_only), WITH_VALUE},

    /* Host code and linking. */
    {"optimize", "O", CHOICE(host_optimisation, "0 1 2 3 4 5 6 7 8 9 s g fast")},
    {"debug", "g", MEANS("-Xcompiler=-g")},
    {"profile", "pg", MEANS("-Xcompiler=-pg")},
    {"shared", "shared", SWITCH(is_shared)},
    {"relocatable-link", "r", SWITCH(is_partial_link)},
    {"no-device-link", "nodlink", SWITCH(skips_device_link)},
    {"run-args", "run-args", SHELL_WORDS(program_arguments)},
    {"host-linker-script", "hls", REFUSED(nvidia_only), WITH_VALUE},
    {"augment-host-linker-script", "aug-hls", REFUSED(nvidia_only)},
    {"qpp-config", "qpp-config", REFUSED("ROCm does not run on QNX"), WITH_VALUE},

    /* Options for other tools. */
    {"compiler-options", "Xcompiler", SHELL_WORDS(host_flags)},
    {"linker-options", "Xlinker", SHELL_WORDS(linker_flags)},
    {"archive-options", "Xarchive", SHELL_WORDS(archiver_flags)},
    {"ptxas-options", "Xptxas", TOOL_OPTIONS(harmless_for_ptxas)},
    {"nvlink-options", "Xnvlink", TOOL_OPTIONS(harmless_for_nvlink)},
    {"cudafe-options", "Xcudafe", TOOL_OPTIONS(harmless_for_cudafe)},
    {"fatbin-options", "Xfatbin", TOOL_OPTIONS("-compress* --compress*")},
    {"cicc-options", "Xcicc", TOOL_OPTIONS("-O*")},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler",
     SWITCH(forwards_unknown_flags)},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker",
     SWITCH(forwards_unknown_flags)},
    {"forward-unknown-opts", "forward-unknown-opts", SWITCH(forwards_unknown_flags)},

    /* Warnings. */
    {"disable-warnings", "w", MEANS("-Xcompiler=-w")},
    {"Werror", "Werror", .kind = FLAG_ERROR_KINDS},
    {"Wreorder", "Wreorder", FOR_CLANG("-Wreorder")},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations",
     MEANS("-Xcompiler=-Wno-deprecated-declarations")},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", NO_EFFECT},
    {"Wdefault-stream-launch", "Wdefault-stream-launch", NO_EFFECT},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds", NO_EFFECT},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this", NO_EFFECT},
    {"display-error-number", "err-no", NO_EFFECT},
    {"no-display-error-number", "no-err-no", NO_EFFECT},
    {"diag-error", "diag-error", NO_EFFECT, WITH_VALUE},
    {"diag-suppress", "diag-suppress", NO_EFFECT, WITH_VALUE},
    {"diag-warn", "diag-warn", NO_EFFECT, WITH_VALUE},
    {"brief-diagnostics", "brief-diag", NO_EFFECT, WITH_VALUE},

    /* The driver. */
    {"version", "V", SWITCH(wants_version)},
    {"help", "h", SWITCH(wants_help)},
    {"list-gpu-code", "code-ls", SWITCH(wants_real_levels)},
    {"list-gpu-arch", "arch-ls", SWITCH(wants_virtual_levels)},
    {"verbose", "v", SWITCH(is_verbose)},
    {"dryrun", "dryrun", SWITCH(is_dry_run)},
    {"keep", "keep", SWITCH(keeps_translation)},
    {"save-temps", "save-temps", SWITCH(keeps_translation)},
    {"keep-dir", "keep-dir", TEXT(keep_folder)},
    {"threads", "t", NO_EFFECT, WITH_VALUE},
    {"jobserver", "jobserver", NO_EFFECT},
    {"split-compile", "split-compile", NO_EFFECT, WITH_VALUE},
    {"split-compile-extended", "split-compile-extended", NO_EFFECT, WITH_VALUE},
    {"time", "time", REFUSED("there are no phases of nvcc's to time"), WITH_VALUE},
    {"use-local-env", "use-local-env", REFUSED(windows_only)},
    {"force-cl-env-setup", "force-cl-env-setup", REFUSED(windows_only)},
    {"drive-prefix", "dp", REFUSED(windows_only), WITH_VALUE},
    {"input-drive-prefix", "idp", REFUSED(windows_only), WITH_VALUE},
    {"dependency-drive-prefix", "ddp", REFUSED(windows_only), WITH_VALUE},
    {"clean-targets", "clean", REFUSED("remove the outputs with rm")},
};
const size_t nvcc_flags_count = COUNT_OF(nvcc_flags);

const Flag *find_nvcc_flag(Str name)
{
    for (const Flag *flag = nvcc_flags; flag < nvcc_flags + nvcc_flags_count; flag++)
        if (str_is(name, flag->long_name) || (flag->short_name && str_is(name, flag->short_name)))
            return flag;
    return NULL;
}

bool flag_takes_value(const Flag *flag)
{
    return flag->kind >= FLAG_FOR_CLANG ? flag->takes_value : flag->kind >= FLAG_TEXT;
}
