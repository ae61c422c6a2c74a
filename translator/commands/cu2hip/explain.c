/* `cu2hip explain`: the table of diagnostics, as people read it. */
#include "base/files.h"
#include "commands/cu2hip/command.h"

#include <stdio.h>

static void print_entry(const DiagnosticRow *row)
{
    printf("%s (%s)\n\n%s\n\n", row->id, severity_name(row->severity), row->summary);
    if (*row->example) {
        puts("Example:");
        for (Str rest = str(row->example), line; str_split(&rest, '\n', &line);)
            printf("    %.*s\n", STR_ARG(line));
        puts("");
    }
    printf("Cure: %s\n\nTo silence it: -Wno-%s, or `// cu2hip: ignore %s` at the line.\n",
           row->cure, row->id, row->id);
}

int run_explain(int argc, char **argv)
{
    if (argc == 1)
        for (const DiagnosticRow *row = diagnostic_rows; row->id; row++)
            printf("%-24s %-8s %s\n", row->id, severity_name(row->severity), row->summary);
    for (int i = 1; i < argc; i++) {
        DiagnosticId id = find_diagnostic(str(argv[i]));

        if (id == DIAG_COUNT) {
            complain("there is no diagnostic '%s'; `cu2hip explain` lists them", argv[i]);
            return EXIT_TROUBLE;
        }
        print_entry(&diagnostic_rows[id]);
    }
    return EXIT_SUCCESS;
}
