#include "commands/report/changes.h"

#include "commands/report/unicode.h"
#include "write/diff.h"

#include <ctype.h>

enum { CONTEXT = 2, LONGEST_MARKED_LINE = 1000 };

typedef struct {
    Arena *arena;
    Diff diff;
    Buffer rows;
    size_t kept_lines; /* Short ones that the diff has taken into a change. */
} Table;

/* Lines are numbered as in the diagnostics, where a lone CR ends one too. */
static Str with_line_feeds(Arena *arena, Str text)
{
    char *copy = str_copy(arena, text);

    for (size_t i = 0; i < text.length; i++)
        if (copy[i] == '\r' && copy[i + 1] != '\n')
            copy[i] = '\n';
    return (Str){copy, text.length};
}

static Str bare_line(Lines lines, size_t index)
{
    Str line = lines.items[index];

    line.length -= str_ends_with(line, "\n");
    line.length -= str_ends_with(line, "\r");
    return line;
}

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte & 0x80;
}

/* So that the diff of lines can compare words. */
static Str word_per_line(Arena *arena, Str line)
{
    Buffer words = {.arena = arena};

    for (size_t i = 0; i < line.length; i++) {
        buffer_add_byte(&words, line.data[i]);
        if (i + 1 == line.length || !is_in_word(line.data[i]) || !is_in_word(line.data[i + 1]))
            buffer_add_byte(&words, '\n');
    }
    return buffer_text(&words);
}

static void add_words(Buffer *out, Lines words, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++)
        add_html(out, bare_line(words, i));
}

static void add_marked(Buffer *out, const Diff *diff, bool is_old)
{
    Lines words = is_old ? diff->old_lines : diff->new_lines;
    size_t done = 0;

    vec_each (change, &diff->changes) {
        size_t start = is_old ? change->old_start : change->new_start;

        add_words(out, words, done, start);
        done = is_old ? change->old_end : change->new_end;
        if (start == done)
            continue;
        buffer_add_text(out, "<mark>");
        add_words(out, words, start, done);
        buffer_add_text(out, "</mark>");
    }
    add_words(out, words, done, words.count);
}

static void open_cell(Table *table, size_t index, const char *attributes)
{
    buffer_format(&table->rows, "<th>%zu<td%s>", index + 1, attributes);
}

static void add_cell(Table *table, Lines lines, size_t index, const char *attributes)
{
    open_cell(table, index, attributes);
    add_html(&table->rows, bare_line(lines, index));
}

static void add_same(Table *table, size_t old, size_t new)
{
    add_cell(table, table->diff.old_lines, old, "");
    add_cell(table, table->diff.new_lines, new, "");
}

static void add_pair(Table *table, size_t old, size_t new)
{
    Str before = bare_line(table->diff.old_lines, old);
    Str after = bare_line(table->diff.new_lines, new);

    if (str_equal(before, after)) {
        add_same(table, old, new);
        table->kept_lines++;
        return;
    }
    if (before.length > LONGEST_MARKED_LINE || after.length > LONGEST_MARKED_LINE) {
        add_cell(table, table->diff.old_lines, old, " class=old");
        add_cell(table, table->diff.new_lines, new, " class=new");
        return;
    }

    Diff words = diff_lines(table->arena, word_per_line(table->arena, before),
                            word_per_line(table->arena, after));

    open_cell(table, old, " class=old");
    add_marked(&table->rows, &words, true);
    open_cell(table, new, " class=new");
    add_marked(&table->rows, &words, false);
}

/* The bytes that two lines share at their start and end. */
static size_t likeness(const Diff *diff, size_t old, size_t new)
{
    Str a = diff->old_lines.items[old], b = diff->new_lines.items[new];
    size_t most = a.length < b.length ? a.length : b.length, front = 0, back = 0;

    if (str_equal(a, b))
        return SIZE_MAX;
    while (front < most && a.data[front] == b.data[front])
        front++;
    while (front + back < most && a.data[a.length - back - 1] == b.data[b.length - back - 1])
        back++;
    return front + back;
}

/* Whether the next new line stands alone, because a later one is more like the next old one. */
static bool is_inserted(const Diff *diff, Change rest)
{
    size_t old_count = rest.old_end - rest.old_start, new_count = rest.new_end - rest.new_start;

    if (old_count == 0)
        return true;
    for (size_t skipped = 1; old_count + skipped <= new_count; skipped++)
        if (likeness(diff, rest.old_start, rest.new_start + skipped) >
            likeness(diff, rest.old_start, rest.new_start))
            return true;
    return false;
}

static void add_change(Table *table, Change rest)
{
    static const char empty_side[] = "<th><td class=none>";

    while (rest.old_start < rest.old_end || rest.new_start < rest.new_end) {
        buffer_add_text(&table->rows, "<tr>");
        if (is_inserted(&table->diff, rest)) {
            buffer_add_text(&table->rows, empty_side);
            add_cell(table, table->diff.new_lines, rest.new_start++, " class=new");
        } else if (rest.new_start == rest.new_end) {
            add_cell(table, table->diff.old_lines, rest.old_start++, " class=old");
            buffer_add_text(&table->rows, empty_side);
        } else {
            add_pair(table, rest.old_start++, rest.new_start++);
        }
        buffer_add_text(&table->rows, "</tr>\n");
    }
}

/* Of the lines that agree, those that stand next to a change. */
static void add_context(Table *table, Change same, bool follows_change, bool leads_to_change)
{
    size_t count = same.old_end - same.old_start;
    size_t head = follows_change ? CONTEXT : 0, tail = leads_to_change ? CONTEXT : 0;

    for (size_t i = 0; i < count; i++) {
        if (i < head || i + tail >= count) {
            buffer_add_text(&table->rows, "<tr>");
            add_same(table, same.old_start + i, same.new_start + i);
            buffer_add_text(&table->rows, "</tr>\n");
        } else if (i == head && head && tail) {
            buffer_add_text(&table->rows, "<tr class=gap><td colspan=4></tr>\n");
        }
    }
}

static void add_rows(Table *table)
{
    Change same = {0};

    vec_each (change, &table->diff.changes) {
        same.old_end = change->old_start;
        add_context(table, same, change != table->diff.changes.items, true);
        add_change(table, *change);
        same = (Change){.old_start = change->old_end, .new_start = change->new_end};
    }
    same.old_end = table->diff.old_lines.count;
    add_context(table, same, true, false);
}

void record_changes(ProjectFile *file, Str original, Str translated, bool side_by_side)
{
    Arena arena = {0};
    Table table = {.arena = &arena, .rows = {.arena = &arena}};

    table.diff =
        diff_lines(&arena, with_line_feeds(&arena, original), with_line_feeds(&arena, translated));
    vec_each (change, &table.diff.changes) {
        file->lines_removed += change->old_end - change->old_start;
        file->lines_added += change->new_end - change->new_start;
    }
    add_rows(&table);
    file->lines_removed -= table.kept_lines;
    file->lines_added -= table.kept_lines;
    if (side_by_side)
        file->side_by_side = str_copy(&file->arena, buffer_text(&table.rows));
    arena_free(&arena);
}
