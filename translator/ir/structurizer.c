#include "ir/structurizer.h"

#include "base/map.h"
#include "ir/text.h"

const char stop_before_structurizer[] = "-stop-after=amdgpu-unify-divergent-exit-nodes";
const char keep_arrays_private[] = "-disable-promote-alloca-to-lds";

/* -start-before would lose the alias analyses too. What cannot be skipped finds its work done.
 * Passes over loops go by their titles. */
const char skip_passes_before_structurizer[] =
    "-opt-disable=amdgpu-image-intrinsic-opt,amdgpu-uniform-intrinsic-combine,"
    "amdgpu-atomic-optimizer,amdgpu-promote-alloca,separate-const-offset-from-gep,slsr,gvn,"
    "nary-reassociate,early-cse,amdgpu-codegenprepare,Loop Invariant Code Motion,"
    "Canonicalize Freeze Instructions in Loops,Loop Strength Reduction,mergeicmps,expand-memcmp,"
    "consthoist,partially-inline-libcalls,amdgpu-preload-kernel-arguments,codegenprepare,"
    "load-store-vectorizer,amdgpu-late-codegenprepare";

typedef struct {
    Str label;
    size_t number;
    Str successor; /* Empty unless it ends in a plain branch. */
    bool hands_on_own_value;
} Block;

typedef struct {
    Arena *arena;
    Map block_of_value; /* Phis are not among them. */
    Map block_of_label;
} Function;

/* The state is YAML. Its first document is the module, indented. */
static Str module_in(Arena *arena, Str state)
{
    Str rest = text_before(text_after(state, "--- |\n"), "\n...\n"), line;
    Buffer module = {.arena = arena};

    while (str_split(&rest, '\n', &line))
        add_line(&module, text_after(line, "  "));
    return buffer_text(&module);
}

/* As an operand names it. Empty for any other line. */
static Str label_in(Arena *arena, Str line)
{
    Str head = text_before(line, " ");

    if (!str_ends_with(head, ":"))
        return str("");
    return str(format(arena, "%%%.*s", (int)head.length - 1, head.data));
}

static Str successor_of(const Instruction *instruction)
{
    bool is_plain =
        str_is(instruction->opcode, "br") && str_starts_with(instruction->operands, "label ");

    return is_plain ? text_after(instruction->operands, "label ") : str("");
}

/* The entry may have no label, but neither is it an arm. */
static void read_blocks(Function *function, Str body)
{
    Block *block = NULL;
    Instruction instruction;
    Str line;

    while (str_split(&body, '\n', &line)) {
        Str label = label_in(function->arena, line);

        if (label.length) {
            block = arena_new(function->arena, Block, 1);
            block->label = label;
            block->number = function->block_of_label.count;
            map_put(function->arena, &function->block_of_label, label, block);
        } else if (block && read_instruction(line, &instruction)) {
            block->successor = successor_of(&instruction);
            if (instruction.result.length && !str_is(instruction.opcode, "phi"))
                map_put(function->arena, &function->block_of_value, instruction.result, block);
        }
    }
}

static bool is_phi(Str line)
{
    Instruction instruction;

    return read_instruction(line, &instruction) && str_is(instruction.opcode, "phi");
}

static Str last_word(Str text)
{
    const char *space = memrchr(text.data, ' ', text.length);

    return space ? str_slice(text, (size_t)(space + 1 - text.data), text.length) : text;
}

/* Takes all up to the label of a phi's next `[ value, label ]` off the front. */
static bool take_incoming(Str *rest, Str *taken)
{
    if (!str_contains(*rest, " ]"))
        return false;
    *taken = text_before(*rest, " ]");
    *rest = text_after(*rest, " ]");
    return true;
}

static void mark_arms(Function *function, Str phi)
{
    for (Str incoming; take_incoming(&phi, &incoming);) {
        Str label = last_word(incoming);
        Str value = last_word(str_slice(incoming, 0, incoming.length - label.length - 2));
        Block *block = map_get(&function->block_of_value, value);

        if (block && block->successor.length && str_equal(block->label, label))
            block->hands_on_own_value = true;
    }
}

static const char *empty_block_after(Arena *arena, const Block *block)
{
    return format(arena, "cu2hip.after.%zu", block->number);
}

static void add_phi(const Function *function, Str phi, Buffer *output)
{
    for (Str incoming; take_incoming(&phi, &incoming);) {
        const Block *block = map_get(&function->block_of_label, last_word(incoming));

        if (block && block->hands_on_own_value)
            buffer_format(output, "%.*s%%%s ]", (int)(incoming.length - block->label.length),
                          incoming.data, empty_block_after(function->arena, block));
        else
            buffer_format(output, "%.*s ]", STR_ARG(incoming));
    }
    add_line(output, phi);
}

static void add_body(const Function *function, Str body, Buffer *output)
{
    const Block *block = NULL;
    Str line;

    while (str_split(&body, '\n', &line)) {
        Str label = label_in(function->arena, line);

        if (label.length)
            block = map_get(&function->block_of_label, label);
        if (block && block->hands_on_own_value && str_starts_with(line, "  br ")) {
            const char *name = empty_block_after(function->arena, block);

            buffer_format(output, "  br label %%%s\n%s:\n", name, name);
        }
        if (is_phi(line))
            add_phi(function, line, output);
        else
            add_line(output, line);
    }
}

static void steer_function(Str body, Buffer *output)
{
    Arena scratch = {0};
    Function function = {.arena = &scratch};
    Str rest = body, line;

    read_blocks(&function, body);
    while (str_split(&rest, '\n', &line))
        if (is_phi(line))
            mark_arms(&function, line);
    add_body(&function, body, output);
    arena_free(&scratch);
}

Str steer_round_structurizer(Arena *arena, Str state)
{
    Str rest = module_in(arena, state), line;
    Buffer output = {.arena = arena};

    while (str_split(&rest, '\n', &line)) {
        add_line(&output, line);
        if (defined_function(line).length) {
            steer_function(text_before(rest, "\n}\n"), &output);
            rest = text_after(rest, "\n}\n");
            add_line(&output, str("}"));
        }
    }
    return buffer_text(&output);
}
