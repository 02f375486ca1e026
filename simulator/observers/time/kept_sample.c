// A repeated launch would trace just what it did before, but it may find other arrays in L2, so its
// time may differ. The model is run on the old sample, unless it has met this L2 with it already.
#include "observers/time/kept_sample.h"

enum { MOST_PREDICTIONS = 16 };

struct KeptPrediction {
    KeptPrediction *next;
    uint64_t l2_state;
    Prediction prediction;
    const Array *arrays; // as the model left them
};

#define BYTES_OF(list) ((list).count * sizeof *(list).items)
#define TAKE(list) recording_take(recording, (list).items, BYTES_OF(list))
#define COPY(list) recording_copy(recording, (list).items, BYTES_OF(list))
#define ASSIGN(list, from, length)                                        \
    do {                                                                  \
        (list).count = 0;                                                 \
        for (size_t i = 0; i < (length); i++) LIST_PUSH(list, (from)[i]); \
    } while (0)

KeptSample *keep_sample(Recording *recording, Sample *sample, Footprint *footprint,
                        Census *census) {
    KeptSample *kept = recording_allocate(recording, sizeof *kept);
    if (!sample->blocks.count) return kept;
    *kept = (KeptSample){recording, *sample, *footprint, *census, .usages = *repeats_usages()};
    kept->usages.items = COPY(kept->usages);
    TAKE(sample->blocks), TAKE(sample->steps), TAKE(sample->touches), TAKE(sample->demands);
    FOR_EACH (array, footprint->arrays) TAKE(array->stretches);
    TAKE(footprint->arrays), TAKE(footprint->lines), TAKE(footprint->queues), TAKE(*census);
    *sample = (Sample){.serial = sample->serial};
    *census = (Census){0};
    // Only tracing needs the maps.
    *footprint = (Footprint){.array_numbers = footprint->array_numbers,
                             .line_numbers = footprint->line_numbers,
                             .queue_numbers = footprint->queue_numbers};
    return kept;
}

static void keep_prediction(KeptSample *kept, uint64_t l2, const Prediction *prediction,
                            const Footprint *footprint) {
    Recording *recording = kept->recording;
    if (kept->prediction_count++ >= MOST_PREDICTIONS) return;
    KeptPrediction made = {kept->predictions, l2, *prediction, COPY(footprint->arrays)};
    made.prediction.lines.items = COPY(prediction->lines);
    kept->predictions = recording_copy(recording, &made, sizeof made);
}

const Footprint *predict_again(KeptSample *kept, Launch *launch, Prediction *prediction) {
    static Footprint footprint;
    const uint64_t l2 = l2_state();
    const KeptPrediction *known = kept->predictions;
    while (known && known->l2_state != l2) known = known->next;

    // The model adds to the arrays and the demands, so it gets copies of those.
    LIST_FREE(footprint.arrays);
    footprint = kept->footprint;
    memset(&footprint.arrays, 0, sizeof footprint.arrays);
    ASSIGN(footprint.arrays, known ? known->arrays : kept->footprint.arrays.items,
           kept->footprint.arrays.count);
    if (known) {
        *prediction = known->prediction;
        memset(&prediction->lines, 0, sizeof prediction->lines);
        ASSIGN(prediction->lines, known->prediction.lines.items, known->prediction.lines.count);
        FOR_EACH (array, footprint.arrays) l2_remember(array->use);
        return &footprint;
    }
    Sample sample = kept->sample;
    sample.launch = launch;
    sample.demands.items = heap_copy(sample.demands.items, BYTES_OF(sample.demands));
    prediction->blocks_run = extent_volume(launch->grid);
    predict(&sample, &footprint, &kept->census, prediction);
    free(sample.demands.items);
    keep_prediction(kept, l2, prediction, &footprint);
    return &footprint;
}
