#include "ir/registers.h"

#include "base/map.h"
#include "ir/text.h"

#define BLOCK_SIZES "\"amdgpu-flat-work-group-size\"="
#define WAVEFRONTS "\"amdgpu-waves-per-eu\"="

/* The groups of attributes that functions refer to: `attributes #1 = { ... }`. */
typedef struct {
    Arena *arena;
    Map by_number;
    size_t next_number;
    Buffer added;
} Groups;

static Groups read_groups(Arena *arena, Str module)
{
    Groups groups = {.arena = arena, .added = {.arena = arena}};
    Str line;

    while (str_split(&module, '\n', &line)) {
        if (!str_starts_with(line, "attributes #"))
            continue;

        Str number = text_before(text_after(line, "#"), " ");

        map_put(arena, &groups.by_number, number,
                str_copy(arena, text_before(text_after(line, "{ "), " }")));
        groups.next_number = strtoul(number.data, NULL, 10) + 1;
    }
    return groups;
}

static Str group_number_in(Str head)
{
    return text_before(text_after(head, " #"), " ");
}

static Str attributes_of(const Groups *groups, Str head)
{
    const char *attributes = map_get(&groups->by_number, group_number_in(head));

    return str(attributes ? attributes : "");
}

/* The head of a function, with a new group. */
static Str with_attributes(Groups *groups, Str head, const char *attributes)
{
    Arena *arena = groups->arena;

    buffer_format(&groups->added, "attributes #%zu = { %s }\n", groups->next_number, attributes);
    return with_replaced(arena, head, format(arena, " #%.*s ", STR_ARG(group_number_in(head))),
                         format(arena, " #%zu ", groups->next_number++));
}

/* `key` ends in '='. */
static Str without_attribute(Arena *arena, Str attributes, const char *key)
{
    Str value = text_before(text_after(attributes, key), " ");

    return with_replaced(arena, attributes, format(arena, "%s%.*s", key, STR_ARG(value)), "");
}

/* A bound of 1,024 threads alone looks like none, and a second build does it no harm. */
static bool is_unbounded_kernel(const Groups *groups, Str line)
{
    if (!defines_kernel(line))
        return false;

    Str attributes = attributes_of(groups, line);

    return str_contains(attributes, BLOCK_SIZES "\"1,1024\"") &&
           !str_contains(attributes, WAVEFRONTS);
}

Strings unbounded_kernels(Arena *arena, Str module)
{
    Groups groups = read_groups(arena, module);
    Strings names = {0};
    Str line;

    while (str_split(&module, '\n', &line))
        if (is_unbounded_kernel(&groups, line))
            vec_push(arena, &names, str_copy(arena, defined_function(line)));
    return names;
}

static const char *capped(Arena *arena, Str attributes, int most_registers)
{
    /* From gfx90a on, LLVM doubles the number, for the accumulators that share the file. */
    bool is_doubled = str_contains(attributes, "+gfx90a-insts");

    return format(arena, "%.*s \"amdgpu-num-vgpr\"=\"%d\"", STR_ARG(attributes),
                  is_doubled ? most_registers / 2 : most_registers);
}

Str cap_registers(Arena *arena, Str module, int most_registers)
{
    Groups groups = read_groups(arena, module);
    Buffer output = {.arena = arena};
    Str line;

    while (str_split(&module, '\n', &line)) {
        if (is_unbounded_kernel(&groups, line))
            line = with_attributes(&groups, line,
                                   capped(arena, attributes_of(&groups, line), most_registers));
        add_line(&output, line);
    }
    buffer_add(&output, buffer_text(&groups.added));
    return buffer_text(&output);
}

static const SecondBuild *find_build(const SecondBuilds *builds, Str kernel)
{
    vec_each (build, builds)
        if (str_equal(build->kernel, kernel))
            return build;
    return NULL;
}

/* Debug information belongs to one function, so a copy has none. */
static Str without_location(Arena *arena, Str line, const char *mark)
{
    Str number = text_after(line, mark);

    if (number.length == 0)
        return line;
    number.length = strspn(number.data, "0123456789");
    return with_replaced(arena, line, format(arena, "%s%.*s", mark, STR_ARG(number)), "");
}

static Str head_of_copy(Groups *groups, Str head, const SecondBuild *build)
{
    Arena *arena = groups->arena;
    Str attributes = without_attribute(arena, attributes_of(groups, head), BLOCK_SIZES);

    attributes = without_attribute(arena, attributes, WAVEFRONTS);
    head = with_attributes(
        groups, head,
        format(arena, "%.*s " BLOCK_SIZES "\"1,%d\"", STR_ARG(attributes), build->most_threads));
    head = with_replaced(arena, without_location(arena, head, " !dbg !"), " comdat ", " ");
    return with_replaced(arena, head, format(arena, "@%.*s(", STR_ARG(build->kernel)),
                         format(arena, "@%.*s" SECOND_BUILD_SUFFIX "(", STR_ARG(build->kernel)));
}

static void add_copy_of_body(Buffer *copies, Str body)
{
    Str line;

    while (str_split(&body, '\n', &line))
        if (!str_starts_with(line, "    #dbg_"))
            add_line(copies, without_location(copies->arena, line, ", !dbg !"));
    add_line(copies, str("}"));
}

Str copies_for_second_builds(Arena *arena, Str module, const SecondBuilds *builds)
{
    Groups groups = read_groups(arena, module);
    Buffer output = {.arena = arena};
    Str line;

    while (str_split(&module, '\n', &line)) {
        const SecondBuild *build = find_build(builds, defined_function(line));

        if (build) {
            add_line(&output, head_of_copy(&groups, line, build));
            add_copy_of_body(&output, text_before(module, "\n}\n"));
        }
    }
    buffer_add(&output, buffer_text(&groups.added));
    return buffer_text(&output);
}

/* ---- The host ---- */

/* HIP's launches as x86-64 passes their arguments: a dim3 is an i64 of x and y, and an i32. */
#define LAUNCH_ARGUMENTS                                                                           \
    "i64 %grid.xy, i32 %grid.z, i64 %block.xy, i32 %block.z, ptr %arguments, i64 %shared, "        \
    "ptr %stream"

static const char *const launch_functions[] = {"hipLaunchKernel", "hipLaunchKernel_spt"};

static const char count_threads[] = "  %x = and i64 %block.xy, 4294967295\n"
                                    "  %y = lshr i64 %block.xy, 32\n"
                                    "  %z = zext i32 %block.z to i64\n"
                                    "  %xy = mul i64 %x, %y\n"
                                    "  %threads = mul i64 %xy, %z\n";

/* The host knows a kernel by the address of a variable of its name. */
typedef struct {
    Str handle;
    const SecondBuild *build;
} Choice;
typedef VEC(Choice) Choices;

static void add_chooser(Buffer *output, const Choices *choices, const char *launch)
{
    size_t at = 0;

    buffer_format(output, "define internal i32 @cu2hip.%s(ptr %%kernel.0, %s) {\n%s", launch,
                  LAUNCH_ARGUMENTS, count_threads);
    vec_each (choice, choices) {
        buffer_format(output, "  %%is.%zu = icmp eq ptr %%kernel.0, %.*s\n", at,
                      STR_ARG(choice->handle));
        buffer_format(output, "  %%fits.%zu = icmp ule i64 %%threads, %d\n", at,
                      choice->build->most_threads);
        buffer_format(output, "  %%takes.%zu = and i1 %%is.%zu, %%fits.%zu\n", at, at, at);
        buffer_format(output,
                      "  %%kernel.%zu = select i1 %%takes.%zu, ptr @cu2hip.handle.%zu, "
                      "ptr %%kernel.%zu\n",
                      at + 1, at, at, at);
        at++;
    }
    buffer_format(output, "  %%status = call i32 @%s(ptr %%kernel.%zu, %s)\n", launch, at,
                  LAUNCH_ARGUMENTS);
    buffer_add_text(output, "  ret i32 %status\n}\n");
}

/* `@0 = private unnamed_addr constant [2 x i8] c"k\00"`. Clang registers kernels by such names. */
static Map builds_by_name_constant(Arena *arena, Str module, const SecondBuilds *builds)
{
    Map named = {0};
    Str line;

    while (str_split(&module, '\n', &line)) {
        if (!str_starts_with(line, "@"))
            continue;

        const SecondBuild *build =
            find_build(builds, text_before(text_after(line, " x i8] c\""), "\\00\""));

        if (build)
            map_put(arena, &named, text_before(line, " = "), (void *)build);
    }
    return named;
}

/* `call i32 @__hipRegisterFunction(ptr %0, ptr @k, ptr @0, ptr @0, i32 -1, ...)` */
static void register_copy(Buffer *output, Str line, const Map *named, Choices *choices)
{
    Str rest = text_after(line, "@__hipRegisterFunction(ptr ");
    Str binary = take_ir_word(&rest);
    Str handle = text_before(text_after(rest, "ptr "), ",");
    const SecondBuild *build = map_get(named, text_before(text_after(rest, ", ptr "), ","));
    size_t at = choices->count;

    if (!build)
        return;
    buffer_format(output,
                  "  %%cu2hip.%zu = call i32 @__hipRegisterFunction(ptr %.*s, "
                  "ptr @cu2hip.handle.%zu, ptr @cu2hip.name.%zu, ptr @cu2hip.name.%zu, i32 %.*s\n",
                  at, STR_ARG(binary), at, at, at, STR_ARG(text_after(rest, ", i32 ")));
    vec_push(output->arena, choices, (Choice){handle, build});
}

static Str with_chosen_launch(Arena *arena, Str line)
{
    if (!str_starts_with(line, "  ") || !str_contains(line, " @hipLaunchKernel"))
        return line;
    for (size_t i = 0; i < COUNT_OF(launch_functions); i++)
        line = with_replaced(arena, line, format(arena, " @%s(", launch_functions[i]),
                             format(arena, " @cu2hip.%s(", launch_functions[i]));
    return line;
}

Str choose_builds_at_launch(Arena *arena, Str host_module, const SecondBuilds *builds)
{
    Map named = builds_by_name_constant(arena, host_module, builds);
    Buffer output = {.arena = arena};
    Choices choices = {0};
    Str rest = host_module, line;

    while (str_split(&rest, '\n', &line)) {
        add_line(&output, with_chosen_launch(arena, line));
        if (str_starts_with(line, "  ") && str_contains(line, "@__hipRegisterFunction(ptr "))
            register_copy(&output, line, &named, &choices);
    }
    for (size_t at = 0; at < choices.count; at++) {
        Str kernel = choices.items[at].build->kernel;

        buffer_format(&output, "@cu2hip.handle.%zu = internal global ptr null\n", at);
        buffer_format(&output, "@cu2hip.name.%zu = private constant [%zu x i8] c\"%.*s%s\\00\"\n",
                      at, kernel.length + sizeof SECOND_BUILD_SUFFIX, STR_ARG(kernel),
                      SECOND_BUILD_SUFFIX);
    }
    for (size_t i = 0; i < COUNT_OF(launch_functions); i++)
        if (str_contains(host_module, format(arena, " @%s(", launch_functions[i])))
            add_chooser(&output, &choices, launch_functions[i]);
    return buffer_text(&output);
}
