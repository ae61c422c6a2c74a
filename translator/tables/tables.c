#include "tables/tables.h"

#include "tables/mappings.h"

/* A hash table that the build makes. A slot holds a row's index plus one. */
extern const uint16_t name_slots[];
extern const size_t name_slots_count;

const NameRow *built_in_name_row(Str name, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        size_t slot = name_slots[at & (name_slots_count - 1)];

        if (slot == 0)
            return NULL;
        if (str_is(name, name_rows[slot - 1].cuda))
            return &name_rows[slot - 1];
    }
}

const NameRow *first_name_row(Str name, uint32_t hash)
{
    const NameRow *row = mapped_name_rows(name, hash);

    return row ? row : built_in_name_row(name, hash);
}

const NameRow *next_name_row(const NameRow *row)
{
    const NameRow *next = row + 1;

    return next->cuda && strcmp(next->cuda, row->cuda) == 0 ? next : NULL;
}

const NameRow *find_name_row(Str name)
{
    const NameRow *row = first_name_row(name, str_hash(name));

    while (row && row->qualifier)
        row = next_name_row(row);
    return row;
}

const IncludeRow *best_include_row(const IncludeRow *rows, Str header)
{
    const IncludeRow *best = NULL;
    size_t best_length = 0;

    for (const IncludeRow *row = rows; row->cuda && header.length; row++) {
        if (row->cuda[0] != header.data[0])
            continue;
        if (str_is(header, row->cuda))
            return row;

        size_t length = strcspn(row->cuda, "*");

        if (row->cuda[length] == '*' && length > best_length && length <= header.length &&
            memcmp(row->cuda, header.data, length) == 0) {
            best = row;
            best_length = length;
        }
    }
    return best;
}

const IncludeRow *find_include_row(Str header)
{
    const IncludeRow *row = best_include_row(mapped_include_rows(), header);

    return row ? row : best_include_row(include_rows, header);
}

DiagnosticId find_diagnostic(Str id)
{
    DiagnosticId found = 0;

    while (found < DIAG_COUNT && !str_is(id, diagnostic_rows[found].id))
        found++;
    return found;
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {"note", "warning", "error"};

    return names[severity];
}
