#include "runtime/repeat_settings.h"

#include "base/base.h"
#include "machine/repeats.h"
#include "observers/time/prediction.h"

void repeats_choose(void) {
    const char *text = environment_or("WORKBOOK_SIM_REPEATS", "1");
    if (!is_one_of(text, "0 1"))
        fatal(STATUS_USAGE, "WORKBOOK_SIM_REPEATS must be 0 or 1, not \"%s\"", text);
    // A sampled launch writes only some of its results, and the time model has its own repeats.
    repeat_settings =
        (struct RepeatSettings){same_text(text, "1") && !time_is_sampling(),
                                same_text(environment_or("WORKBOOK_SIM_REPEATS_LOG", ""), "1")};
}
