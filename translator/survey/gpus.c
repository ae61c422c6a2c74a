#include "survey/gpus.h"

static bool all_start_with(const Settings *settings, const char *prefix)
{
    vec_each (name, &settings->architectures)
        if (!str_starts_with(str(*name), prefix))
            return false;
    return settings->architectures.count > 0;
}

bool may_have_wide_waves(const Settings *settings)
{
    return !all_start_with(settings, "gfx1");
}

int most_shared_bytes(const Settings *settings)
{
    return (all_start_with(settings, "gfx950") ? 160 : 64) * 1024;
}
