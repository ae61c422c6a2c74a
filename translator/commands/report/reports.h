/* `--report=FILE`: the reports of one run. Each function that fails has said why. */
#pragma once

#include "commands/common/output.h"

typedef struct {
    const Options *options;
    Output *output;
} Reports;

/* Whether the name's extension is that of a format. */
bool check_report_name(const char *path);

/* Once the inputs are known: refuses a report that would replace an input or an output. */
bool prepare_reports(const Reports *reports);

/* A Deliver whose context is the Reports: notes the changes, and hands the text to the output. */
bool deliver_and_record(void *reports, ProjectFile *file, Str original, Str translated);

bool write_reports(const Reports *reports, bool is_complete);
