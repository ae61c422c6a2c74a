/* Says what went wrong and where, and abandons the launch. */
#include "code.h"
#include "comgr.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("cu2hip run: out of memory\n", stderr);
        _exit(RUN_UNMODELLED);
    }
    return memory;
}

void *allocate_zeroed(size_t bytes)
{
    return checked(calloc(1, bytes + 1));
}

void *allocate_aligned(size_t bytes)
{
    return checked(aligned_alloc(64, (bytes + 64) & ~(size_t)63));
}

static void print_function(FILE *out, const char *label, const char *symbol)
{
    char name[240];
    demangle(symbol, name, sizeof name);
    fprintf(out, "  %s %s%s\n", label, name, strlen(name) == sizeof name - 1 ? "..." : "");
}

static void print_thread(FILE *out, const Wave *wave, int lane)
{
    const Group *group = wave->group;
    if (lane < 0)
        lane = active_lanes(wave) ? trailing_zeros(active_lanes(wave)) : 0;
    unsigned thread = wave->number * wave->lanes + lane;
    fprintf(out, "  block (%u,%u,%u), thread (%u,%u,%u): lane %d of wavefront %u\n", group->id[0],
            group->id[1], group->id[2], thread % group->size[0],
            thread / group->size[0] % group->size[1], thread / group->size[0] / group->size[1],
            lane, wave->number);
}

static void print_place(FILE *out, const Instruction *instruction)
{
    const Code *code = instruction->code;
    char *places = source_places(code->elf, code->elf_size, instruction->address - code->base);
    const char *label = "at";
    char *rest = places;
    for (const char *place; (place = strsep(&rest, "\n")) && *place; label = "inlined at")
        fprintf(out, "  %s %s\n", label, place);
    if (instruction->text && *instruction->text)
        fprintf(out, "  instruction: %s\n", instruction->text);
    if (!places)
        fputs("  (compile with -lineinfo, or hipcc's -gline-tables-only, for the source line)\n",
              out);
    free(places);
}

static void print_where(FILE *out, const Wave *wave, const Instruction *instruction, int lane)
{
    const Instruction *entry = wave->launch->entry;
    lock_code();
    const char *kernel = function_at(entry->code, entry->address);
    const char *function = function_at(instruction->code, instruction->address);
    print_function(out, "in kernel", kernel);
    if (strcmp(function, kernel) != 0 && strcmp(function, "?") != 0)
        print_function(out, "in function", function);
    print_thread(out, wave, lane);
    print_place(out, instruction);
    unlock_code();
}

_Noreturn void halt(Wave *wave, const Instruction *instruction, int lane, RunStatus status,
                    const char *format, ...)
{
    Launch *launch = wave->worker->launch;
    if (!atomic_exchange(&launch->failed, true)) {
        Outcome *outcome = launch->outcome;
        outcome->status = status;
        FILE *out = checked(fmemopen(outcome->message, sizeof outcome->message, "w"));
        va_list arguments;
        va_start(arguments, format);
        vfprintf(out, format, arguments);
        va_end(arguments);
        fputc('\n', out);
        print_where(out, wave, instruction, lane);
        fclose(out);
    }
    longjmp(wave->worker->escape, 1);
}
