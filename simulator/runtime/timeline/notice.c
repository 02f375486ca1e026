#include "runtime/timeline/notice.h"

#include "observers/time/prediction.h"

#include <stdatomic.h>

static char *usual_error(void) {
    const Card *shipped[2];
    if (card->usual_error > 0) return heap_text("are off by %.0f%% on average", card->usual_error);
    card_read("h100", &shipped[0]);
    card_read("h200", &shipped[1]);
    double error = MAX(shipped[0]->usual_error, shipped[1]->usual_error);
    if (error <= 0) return heap_text("their error has not been measured");
    return heap_text("their error on this card has not been measured (on the H100 and H200 it is "
                     "up to %.0f%% on average)",
                     error);
}

static atomic_bool has_said;

void omit_what_times_are(void) {
    has_said = true;
}

void say_what_times_are(void) {
    if (atomic_load_explicit(&has_said, memory_order_relaxed) || atomic_exchange(&has_said, true))
        return;
    if (!card) {
        fputs("note: these times are the CPU's, spent in simulating, and say nothing of a GPU's. "
              "To predict those, choose a card, as with WORKBOOK_SIM_CARD=h100.\n",
              stderr);
        return;
    }
    char *error = usual_error();
    fprintf(stderr, "note: times are predicted for the %s, and %s.%s\n", card->name, error,
            time_is_sampling() ? " Only a sample of each launch runs, so results are incomplete "
                                 "and unchecked."
                               : "");
    if (device_count > 1)
        fprintf(stderr,
                "note: the %d devices each have that card's figures. Traffic between peers takes "
                "%.0f GB/s, which has not been measured.\n",
                device_count, card->peer_bytes_per_second / 1e9);
    free(error);
}
