/* The end of a run that writes files: the copies, the support files, the records and the commit. */
#pragma once

#include "commands/common/output.h"

/* Under --diff it writes nothing, and gives the patch for the support files and the records. */
bool write_tree(Output *output, Str *patch);
