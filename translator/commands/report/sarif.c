/* The findings as SARIF 2.1.0, for code scanning. The numbers are sections of its standard. */
#include "base/paths.h"
#include "tables/templates.h"
#include "commands/report/overview.h"
#include "commands/report/unicode.h"

#include <ctype.h>

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define BASE_ID "SRCROOT"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *percent_encoded(Arena *arena, const char *path)
{
    Buffer uri = {.arena = arena};

    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        buffer_format(&uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    return buffer_text(&uri).data;
}

/* Braces would be placeholders (3.11.5), and `[a](b)` a link (3.11.6). */
static json_t *message_of(Arena *arena, const char *text)
{
    Buffer escaped = {.arena = arena};
    bool looks_like_link = strstr(text, "](");

    for (; *text; text++) {
        if (strchr("{}", *text))
            buffer_add_byte(&escaped, *text);
        else if (looks_like_link && strchr("[]", *text))
            buffer_add_byte(&escaped, '\\');
        buffer_add_byte(&escaped, *text);
    }
    return json_pack("{so}", "text", json_text(buffer_text(&escaped).data));
}

static json_t *rules_of(Arena *arena)
{
    json_t *rules = json_array();

    for (const DiagnosticRow *row = diagnostic_rows; row->id; row++)
        json_array_append_new(
            rules, json_pack("{ss so so s{ss}}", "id", row->id, "shortDescription",
                             message_of(arena, row->summary), "help", message_of(arena, row->cure),
                             "defaultConfiguration", "level", severity_name(row->severity)));
    return rules;
}

/* Columns count UTF-16 units, so a finding whose line was too long to keep has none. */
static json_t *region_of(const Finding *finding)
{
    json_t *region = json_pack("{sI}", "startLine", (json_int_t)finding->line);

    if (!finding->line_text)
        return region;

    Str before = {finding->line_text, strnlen(finding->line_text, finding->column - 1)};
    size_t column = count_utf16_units(before) + 1;

    column -= finding->line == 1 && str_starts_with(before, BYTE_ORDER_MARK);
    json_object_set_new(region, "startColumn", json_integer((json_int_t)column));
    return region;
}

/* Code scanning runs at a repository's top, so paths start at the current folder if they can. */
static const char *base_folder(Arena *arena, const Overview *overview)
{
    return overview->root[0] == '/' ? overview->root : path_resolve(arena, ".");
}

static const char *uri_of(Arena *arena, const Overview *overview, const ProjectFile *file)
{
    bool starts_at_root = overview->root[0] == '/' || strcmp(overview->root, ".") == 0;

    return percent_encoded(
        arena, starts_at_root ? file->relative : path_join(arena, overview->root, file->relative));
}

static json_t *result_of(Arena *arena, const char *uri, const Finding *finding)
{
    const char *origin = finding->origin ? format(arena, " (from %s)", finding->origin) : "";
    const char *text = format(arena, "%s%s. %s", finding->message, origin, finding->cure);
    json_t *location = json_pack("{s{s{ss ss} so}}", "physicalLocation", "artifactLocation", "uri",
                                 uri, "uriBaseId", BASE_ID, "region", region_of(finding));

    return json_pack("{ss si ss so s[o]}", "ruleId", diagnostic_rows[finding->id].id, "ruleIndex",
                     (int)finding->id, "level", severity_name(finding->severity), "message",
                     message_of(arena, text), "locations", location);
}

static json_t *results_of(Arena *arena, const Overview *overview)
{
    json_t *results = json_array();

    vec_each (reported, &overview->files) {
        const char *uri = uri_of(arena, overview, reported->file);

        vec_each (finding, &reported->findings)
            json_array_append_new(results, result_of(arena, uri, *finding));
    }
    return results;
}

Str sarif_report(Arena *arena, const Overview *overview)
{
    const char *base = percent_encoded(arena, base_folder(arena, overview));
    json_t *run = json_pack("{s{s{ss ss so}}}", "tool", "driver", "name", "cu2hip", "version",
                            release_version(), "rules", rules_of(arena));

    json_object_set_new(
        run, "invocations",
        json_pack("[{sb}]", "executionSuccessful", overview->verdict != VERDICT_INCOMPLETE));
    json_object_set_new(run, "originalUriBaseIds",
                        json_pack("{s{ss}}", BASE_ID, "uri",
                                  format(arena, "file://%s%s", base, base[1] ? "/" : "")));
    json_object_set_new(run, "columnKind", json_string("utf16CodeUnits"));
    json_object_set_new(run, "results", results_of(arena, overview));
    return dump_json(arena,
                     json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run));
}
