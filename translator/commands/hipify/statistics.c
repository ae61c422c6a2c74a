#include "commands/hipify/statistics.h"

#include <stdio.h>

const char statistics_csv_heading[] = "file,cuda name,hip name,count\r\n";

static Conversion *conversion_of(Arena *arena, Statistics *statistics, const NameRow *row)
{
    vec_each (conversion, &statistics->conversions)
        if (conversion->row == row)
            return conversion;
    vec_push(arena, &statistics->conversions, (Conversion){.row = row});
    return vec_last(&statistics->conversions);
}

static void count_names(Arena *arena, Str text, Statistics *uses)
{
    const char *limit = text.data + text.length;

    for (const char *cursor = text.data; cursor < limit;) {
        const char *start = cursor;
        bool is_name = lex_token(&cursor, limit) == TOKEN_IDENTIFIER;
        const NameRow *row = is_name ? find_name_row((Str){start, (size_t)(cursor - start)}) : NULL;

        if (row && row->replacement)
            conversion_of(arena, uses, row)->count++;
    }
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const Conversion *)a)->row->cuda, ((const Conversion *)b)->row->cuda);
}

Statistics count_conversions(Arena *arena, const char *path, Str original, Str translated)
{
    Statistics before = {0}, after = {0}, statistics = {.path = path};

    count_names(arena, original, &before);
    count_names(arena, translated, &after);
    vec_each (use, &before.conversions) {
        size_t left = conversion_of(arena, &after, use->row)->count;

        if (use->count > left)
            vec_push(arena, &statistics.conversions, (Conversion){use->row, use->count - left});
    }
    vec_sort(&statistics.conversions, by_name);
    statistics.lines =
        str_count(original, '\n') + (original.length && !str_ends_with(original, "\n"));
    return statistics;
}

void add_statistics(Arena *arena, Statistics *sum, const Statistics *part)
{
    sum->lines += part->lines;
    sum->warnings += part->warnings;
    vec_each (conversion, &part->conversions)
        conversion_of(arena, sum, conversion->row)->count += conversion->count;
    vec_sort(&sum->conversions, by_name);
}

void print_statistics(const Statistics *statistics)
{
    size_t total = 0;

    vec_each (conversion, &statistics->conversions)
        total += conversion->count;
    fprintf(stderr, "\n[HIPIFY] info: file '%s' statistics:\n",
            statistics->path ? statistics->path : "GLOBAL");
    fprintf(stderr, "  CONVERTED refs count: %zu\n", total);
    fprintf(stderr, "  TOTAL lines of code: %zu\n", statistics->lines);
    fprintf(stderr, "  WARNINGS: %zu\n", statistics->warnings);
    fprintf(stderr, "[HIPIFY] info: CONVERTED refs by names:\n");
    vec_each (conversion, &statistics->conversions)
        fprintf(stderr, "  %s => %s: %zu\n", conversion->row->cuda, conversion->row->replacement,
                conversion->count);
}

/* A spreadsheet would run a cell that starts like a formula. */
static void add_text_cell(Buffer *table, const char *text)
{
    buffer_add_text(table, *text && strchr("=+-@\t\r", *text) ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_byte(table, '"');
        buffer_add_byte(table, *text);
    }
    buffer_add_byte(table, '"');
}

void add_statistics_csv(Buffer *table, const Statistics *statistics)
{
    vec_each (conversion, &statistics->conversions) {
        add_text_cell(table, statistics->path);
        buffer_format(table, ",%s,%s,%zu\r\n", conversion->row->cuda, conversion->row->replacement,
                      conversion->count);
    }
}
