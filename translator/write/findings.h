/* Diagnostics as people read them. */
#pragma once

#include "survey/project.h"

/* Prints to standard error, with repeats folded. */
void print_findings(const Findings *findings);

size_t count_findings(const Findings *findings, Severity severity);
