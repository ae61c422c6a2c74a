/* What holds for the GPUs that the user has named, or for all where none is. Only diagnostics may
 * hang on it: the output is the same for every GPU. */
#pragma once

#include "survey/settings.h"

bool may_have_wide_waves(const Settings *settings);

/* The shared memory that a block can have on each of them. */
int most_shared_bytes(const Settings *settings);
