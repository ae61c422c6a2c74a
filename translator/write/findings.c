#include "write/findings.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_LISTED_LINES = 8 };

typedef struct {
    const Finding *first;
    VEC(uint32_t) other_lines;
} Group;

static const char *colour_of(Severity severity)
{
    static const char *const colours[] = {"\033[1;36m", "\033[1;35m", "\033[1;31m"};

    return colours[severity];
}

/* Control bytes in a user's text must not reach the terminal as commands. */
static void add_printable(Buffer *out, const char *text)
{
    for (; *text; text++) {
        bool is_control = ((unsigned char)*text < ' ' && *text != '\t') || *text == '\x7f';

        buffer_add_byte(out, is_control ? '?' : *text);
    }
}

static void add_line_and_caret(Buffer *out, const Finding *finding)
{
    buffer_format(out, "%5u | ", finding->line);
    add_printable(out, finding->line_text);
    buffer_add_text(out, "\n      | ");
    for (uint32_t i = 0; i + 1 < finding->column && finding->line_text[i]; i++)
        if ((finding->line_text[i] & 0xc0) != 0x80)
            buffer_add_byte(out, finding->line_text[i] == '\t' ? '\t' : ' ');
    buffer_add_text(out, "^\n");
}

static void add_repeats(Buffer *out, const Group *group)
{
    size_t count = group->other_lines.count;

    buffer_format(out, "  again on line%s", count > 1 ? "s" : "");
    for (size_t i = 0; i < count && i < MOST_LISTED_LINES; i++)
        buffer_format(out, "%s %u", i ? "," : "", group->other_lines.items[i]);
    if (count > MOST_LISTED_LINES)
        buffer_format(out, " and %zu more", count - MOST_LISTED_LINES);
    buffer_add_byte(out, '\n');
}

static void add_group(Buffer *out, const Group *group, bool in_colour)
{
    const Finding *finding = group->first;

    add_printable(out, finding->path);
    buffer_format(out, ":%u:%u: %s%s:%s ", finding->line, finding->column,
                  in_colour ? colour_of(finding->severity) : "", severity_name(finding->severity),
                  in_colour ? "\033[0m" : "");
    add_printable(out, finding->message);
    buffer_format(out, " [%s]\n", diagnostic_rows[finding->id].id);
    if (finding->line_text)
        add_line_and_caret(out, finding);
    if (finding->origin) {
        buffer_add_text(out, "  from ");
        add_printable(out, finding->origin);
        buffer_add_byte(out, '\n');
    }
    if (group->other_lines.count)
        add_repeats(out, group);
    buffer_format(out, "  cure: %s\n", finding->cure);
}

void print_findings(const Findings *findings)
{
    Arena arena = {0};
    Map by_text = {0};
    VEC(Group *) groups = {0};
    Buffer out = {.arena = &arena};
    bool in_colour = isatty(STDERR_FILENO) && !getenv("NO_COLOR");

    vec_each (finding, findings) {
        Str key = str(format(&arena, "%s\n%s", finding->path, finding->message));
        Group *group = map_get(&by_text, key);

        if (!group) {
            group = arena_new(&arena, Group, 1);
            group->first = finding;
            map_put(&arena, &by_text, key, group);
            vec_push(&arena, &groups, group);
        } else if (finding->line != (group->other_lines.count ? *vec_last(&group->other_lines)
                                                              : group->first->line)) {
            vec_push(&arena, &group->other_lines, finding->line);
        }
    }
    vec_each (group, &groups)
        add_group(&out, *group, in_colour);
    fputs(buffer_text(&out).data, stderr);
    arena_free(&arena);
}

size_t count_findings(const Findings *findings, Severity severity)
{
    size_t count = 0;

    vec_each (finding, findings)
        count += finding->severity == severity;
    return count;
}
