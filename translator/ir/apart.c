#include "ir/apart.h"

#include "base/map.h"
#include "ir/text.h"

static bool only_keeps_symbols(Str line)
{
    return str_starts_with(line, "@llvm.used = ") ||
           str_starts_with(line, "@llvm.compiler.used = ");
}

static bool is_metadata(Str line)
{
    return str_starts_with(line, "!");
}

/* The words between `@name = ` and the type. Shared memory is laid out for each kernel anyway. */
static Str qualifiers_of_variable(Str line)
{
    if (!str_starts_with(line, "@"))
        return str("");

    Str qualifiers = text_before(text_before(text_after(line, " = "), "global "), "constant ");

    return str_contains(qualifiers, "addrspace(3)") ? str("") : qualifiers;
}

static bool cannot_be_copied(Arena *arena, Str line)
{
    Str qualifiers = qualifiers_of_variable(line);
    Str linkage = text_before(qualifiers, " ");

    if (str_starts_with(line, "module asm") || str_contains(qualifiers, "alias "))
        return true;
    return str_is_one_of(linkage, "internal private appending") &&
           !(str_contains(qualifiers, " unnamed_addr ") &&
             str_starts_with(text_after(line, str_copy(arena, qualifiers)), "constant "));
}

static bool takes_address_of_function(Str line, const Map *functions)
{
    for (Str rest = text_after(line, "@"); rest.length; rest = text_after(rest, "@")) {
        Str name = {rest.data, strcspn(rest.data, " ,()]}\n")};

        if (name.data[name.length] != '(' && map_get(functions, name))
            return true;
    }
    return false;
}

bool can_be_compiled_apart(Arena *arena, Str module)
{
    Map functions = {0};

    for (Str rest = module, line; str_split(&rest, '\n', &line);)
        if (defined_function(line).length)
            map_put(arena, &functions, defined_function(line), arena);
    for (Str line; str_split(&module, '\n', &line);)
        if (!only_keeps_symbols(line) && !is_metadata(line) &&
            (cannot_be_copied(arena, line) || takes_address_of_function(line, &functions)))
            return false;
    return true;
}

/* That linkage keeps the initial value for the compiler to see, and emits nothing. */
static void add_declaration(Buffer *output, Str variable)
{
    Str rest = text_after(variable, " = ");

    if (str_is_one_of(text_before(rest, " "), "weak weak_odr linkonce linkonce_odr common"))
        take_ir_word(&rest);
    buffer_format(output, "%.*s = available_externally ", STR_ARG(text_before(variable, " = ")));
    add_line(output, text_before(rest, ", comdat"));
}

Str without_exports(Arena *arena, Str module)
{
    Buffer output = {.arena = arena};

    for (Str line; str_split(&module, '\n', &line);) {
        Str linkage = text_before(qualifiers_of_variable(line), " ");

        if (only_keeps_symbols(line))
            continue;
        if (defines_kernel(line))
            module = text_after(module, "\n}\n");
        else if (linkage.length && !str_is_one_of(linkage, "internal private external extern_weak"))
            add_declaration(&output, line);
        else
            add_line(&output, line);
    }
    return buffer_text(&output);
}
