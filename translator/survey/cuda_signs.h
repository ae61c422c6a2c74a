/* Tells CUDA in a file that is no C or C++, and so cannot be lexed: a template, a script. */
#pragma once

#include "base/text.h"

bool holds_cuda(Str text);

/* For a file that is copied. Documents, logs, backups and binary files do not count. */
bool is_text_with_cuda(const char *path);
