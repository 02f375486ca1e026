#include "observers/time/checkpoint.h"

// Gives a list that was copied by assignment items of its own.
#define DETACH(list)                                                              \
    ((list).items = heap_copy((list).items, (list).count * sizeof *(list).items), \
     (list).capacity = (list).count)

static Footprint copy_of(Footprint footprint) {
    DETACH(footprint.arrays);
    FOR_EACH (array, footprint.arrays) DETACH(array->stretches);
    DETACH(footprint.lines);
    DETACH(footprint.queues);
    footprint.array_numbers = map_copy(&footprint.array_numbers);
    footprint.line_numbers = map_copy(&footprint.line_numbers);
    footprint.queue_numbers = map_copy(&footprint.queue_numbers);
    return footprint;
}

Checkpoint checkpoint_take(const Sample *sample, const Footprint *footprint) {
    Checkpoint checkpoint = {
        *sample, heap_copy(sample->demands.items, sample->demands.count * sizeof(Demand)),
        .footprint = copy_of(*footprint)};
    FOR_EACH (function, sample->launch->kernel->functions) {
        for (size_t i = 0; i < (*function)->code_length; i++) {
            const Instruction *at = &(*function)->code[i];
            for (Loop *loop = operation_of(sample->code, at)->segment->loop; loop;
                 loop = loop->parent)
                if (loop->head == at && loop->launch != sample->serial)
                    LIST_PUSH(checkpoint.uncut_loops, loop);
        }
    }
    return checkpoint;
}

void checkpoint_go_back(Checkpoint *checkpoint, Sample *sample, Footprint *footprint) {
    const Sample *before = &checkpoint->sample;
    sample->blocks.count = before->blocks.count;
    sample->steps.count = before->steps.count;
    sample->touches.count = before->touches.count;
    memcpy(sample->operations, before->operations, sizeof sample->operations);
    for (size_t i = 0; i < sample->demands.count; i++)
        sample->demands.items[i] = checkpoint->demands[i];
    FOR_EACH (loop, checkpoint->uncut_loops) (*loop)->launch = 0;
    footprint_free(footprint);
    *footprint = checkpoint->footprint;
    checkpoint->footprint = (Footprint){0};
}

void checkpoint_free(Checkpoint *checkpoint) {
    free(checkpoint->demands);
    footprint_free(&checkpoint->footprint);
    LIST_FREE(checkpoint->uncut_loops);
}
