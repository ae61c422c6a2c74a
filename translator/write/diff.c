/* A translation changes a few lines at a time, so looking for the nearest place where both texts
 * agree again finds a short diff in linear time. */
#include "write/diff.h"

enum { CONTEXT = 3, LONGEST_SEARCH = 300 };

static Lines split_lines(Arena *arena, Str text)
{
    Lines lines = {0};

    for (Str line; str_split(&text, '\n', &line);)
        vec_push(arena, &lines, (Str){line.data, (size_t)(text.data - line.data)});
    return lines;
}

static bool agree_at(const Diff *diff, size_t old, size_t new)
{
    if (old >= diff->old_lines.count || new >= diff->new_lines.count)
        return old == diff->old_lines.count && new == diff->new_lines.count;
    return str_equal(diff->old_lines.items[old], diff->new_lines.items[new]);
}

/* A blank line or a lone brace agrees by chance, unless the next line does too. */
static bool resumes_at(const Diff *diff, size_t old, size_t new)
{
    return agree_at(diff, old, new) &&
           (old == diff->old_lines.count || diff->old_lines.items[old].length > 8 ||
            agree_at(diff, old + 1, new + 1));
}

static size_t at_most(size_t value, size_t limit)
{
    return value < limit ? value : limit;
}

static Change change_from(const Diff *diff, size_t old, size_t new)
{
    for (size_t distance = 1; distance <= LONGEST_SEARCH; distance++)
        for (size_t removed = 0; removed <= distance; removed++)
            if (resumes_at(diff, old + removed, new + distance - removed))
                return (Change){old, old + removed, new, new + distance - removed};
    return (Change){old, at_most(old + LONGEST_SEARCH / 2, diff->old_lines.count), new,
                    at_most(new + LONGEST_SEARCH / 2, diff->new_lines.count)};
}

Diff diff_lines(Arena *arena, Str before, Str after)
{
    Diff diff = {.old_lines = split_lines(arena, before), .new_lines = split_lines(arena, after)};
    size_t old = 0, new = 0;

    while (old < diff.old_lines.count || new < diff.new_lines.count) {
        if (agree_at(&diff, old, new)) {
            old++;
            new++;
            continue;
        }

        Change change = change_from(&diff, old, new);

        vec_push(arena, &diff.changes, change);
        old = change.old_end;
        new = change.new_end;
    }
    return diff;
}

static void add_lines(Buffer *patch, char sign, Lines lines, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++) {
        buffer_add_byte(patch, sign);
        buffer_add(patch, lines.items[i]);
        if (!str_ends_with(lines.items[i], "\n"))
            buffer_add_text(patch, "\n\\ No newline at end of file\n");
    }
}

static void add_hunk(Buffer *patch, const Diff *diff, const Change *first, const Change *last)
{
    size_t lead = at_most(CONTEXT, first->old_start);
    size_t trail = at_most(CONTEXT, diff->old_lines.count - last->old_end);
    size_t old = first->old_start - lead, old_count = last->old_end + trail - old;
    size_t new = first->new_start - lead, new_count = last->new_end + trail - new;

    buffer_format(patch, "@@ -%zu,%zu +%zu,%zu @@\n", old + (old_count > 0), old_count,
                  new + (new_count > 0), new_count);
    for (const Change *change = first; change <= last; old = change++->old_end) {
        add_lines(patch, ' ', diff->old_lines, old, change->old_start);
        add_lines(patch, '-', diff->old_lines, change->old_start, change->old_end);
        add_lines(patch, '+', diff->new_lines, change->new_start, change->new_end);
    }
    add_lines(patch, ' ', diff->old_lines, old, old + trail);
}

/* In git's way: C's escapes for odd bytes, and a tab after a name with a space. */
static void add_name(Buffer *patch, const char *mark, const char *side, const char *path)
{
    if (!strpbrk(path, "\"\\\t\n\r")) {
        buffer_format(patch, "%s %s%s%s\n", mark, side, path, strchr(path, ' ') ? "\t" : "");
        return;
    }
    buffer_format(patch, "%s \"%s", mark, side);
    for (; *path; path++)
        buffer_format(patch, strchr("\"\\\t\n\r", *path) ? "\\%03o" : "%c", *path);
    buffer_add_text(patch, "\"\n");
}

void add_patch(Buffer *patch, const char *path, Str before, Str after)
{
    Arena arena = {0};
    Diff diff = diff_lines(&arena, before, after);

    if (diff.changes.count) {
        add_name(patch, "---", before.data ? "a/" : "", before.data ? path : "/dev/null");
        add_name(patch, "+++", "b/", path);
    }
    for (size_t first = 0, last = 0; first < diff.changes.count; first = ++last) {
        const Change *changes = diff.changes.items;

        while (last + 1 < diff.changes.count &&
               changes[last + 1].old_start - changes[last].old_end <= 2 * CONTEXT)
            last++;
        add_hunk(patch, &diff, &changes[first], &changes[last]);
    }
    arena_free(&arena);
}
