// Goes from the sample to the whole launch. One SM is simulated with as many of the traced blocks
// as leave the same last wave as the busiest SM's. The waves that are left out run at the rate that
// the SM reached once it was full. Two things can take longer still: the longest block, where
// blocks are uneven, and the queue of atomics at the most contended address.
#include "observers/time/predict.h"

#include "observers/time/constants.h"
#include "observers/time/sm.h"

#include <math.h>

static size_t blocks_to_simulate(const Launch *launch, uint64_t traced) {
    const uint64_t each = blocks_for_an_sm(launch), places = launch->blocks_per_sm;
    if (each <= traced) return each;
    if (traced < places + each % places) return MIN(traced, places);
    return traced - (traced - each % places) % places;
}

static const TracedBlock *longest_block(const Sample *sample) {
    const TracedBlock *longest = sample->blocks.items;
    FOR_EACH (block, sample->blocks)
        if (block->length.longest_warp > longest->length.longest_warp) longest = block;
    return longest;
}

typedef LIST(const TracedBlock *) Blocks;

static Blocks choose_blocks(const Sample *sample, bool is_uneven) {
    Blocks blocks = {0};
    FOR_EACH (block, sample->blocks)
        if (!block->is_probe || is_uneven) LIST_PUSH(blocks, block);
    const size_t traced = blocks.count;
    blocks.count = blocks_to_simulate(sample->launch, traced);
    for (size_t i = 0; i < MIN(blocks.count, traced); i++)
        blocks.items[i] = blocks.items[(2 * i + 1) * traced / (2 * blocks.count)];
    if (blocks.count <= 1) { // the launch lasts as long as its longest block
        blocks.count = 0;
        LIST_PUSH(blocks, longest_block(sample));
    }
    return blocks;
}

static double time_of_progress(const SmResult *result, double share) {
    const double at = share * PROGRESS_MARKS;
    const size_t mark = MIN((size_t)at, PROGRESS_MARKS - 1);
    return result->progress[mark] +
           (at - (double)mark) * (result->progress[mark + 1] - result->progress[mark]);
}

static double busiest_unit(const SmResult *result) {
    double most = 0;
    for (int unit = 0; unit < UNIT_COUNT; unit++) most = fmax(most, result->busy[unit]);
    return most;
}

// What the simulated blocks would take in the middle of a long launch. The first wave is left out
// if possible, as its blocks all start together, and so is the last.
static double steady_cycles(const SmJob *job, const SmResult *result, bool is_uneven) {
    const double wave = job->sample->launch->blocks_per_sm / (double)job->block_count;
    const double waves = floor(1 / wave + 1e-9);
    double from = 0, to = result->progress_when_full;
    if (waves >= 3 && !is_uneven) from = wave, to = (waves - 1) * wave;
    if (is_uneven && wave >= 1) return busiest_unit(result);
    double cycles = (time_of_progress(result, to) - time_of_progress(result, from)) / (to - from);
    return fmax(cycles, busiest_unit(result));
}

// The cycles for each instruction of the longest traced warp, with the card to its block alone.
static double pace_alone(const SmJob *crowded) {
    const TracedBlock *longest = longest_block(crowded->sample);
    SmJob job = {crowded->sample, crowded->footprint, &longest, 1, .peers = 1};
    SmResult result = simulate_sm(&job);
    // A longer block would have more of its middle, and no more of its ends.
    return 2 * (time_of_progress(&result, 0.75) - time_of_progress(&result, 0.25)) /
           longest->length.longest_warp;
}

// Every instruction is fetched from L2 when it first runs.
static double start_up_cycles(const Sample *sample) {
    double fetched = 0;
    FOR_EACH (demand, sample->demands) fetched += demand->warp_instructions > 0;
    return LAUNCH_CYCLES + FETCH_CYCLES * fetched;
}

static void describe_grid(const Sample *sample, Prediction *prediction) {
    const Launch *launch = sample->launch;
    const uint64_t blocks = extent_volume(launch->grid);
    const double warps = warps_for(extent_volume(launch->block));
    prediction->resources = sample->code->sass.resources;
    prediction->blocks_per_sm = launch->blocks_per_sm;
    prediction->busy_sms = (uint32_t)MIN(blocks, card->sm_count);
    prediction->occupancy = (double)MIN(blocks_for_an_sm(launch), launch->blocks_per_sm) * warps *
                            WARP_SIZE / card->sm_threads;
    prediction->waves = (double)blocks / card->sm_count / launch->blocks_per_sm;
    prediction->card_share = fmax(prediction->waves, prediction->busy[UNIT_DRAM]);
    for (int unit = 0; unit <= UNIT_L2; unit++)
        prediction->card_share = fmax(
            prediction->card_share, prediction->busy[unit] * prediction->busy_sms / card->sm_count);
    prediction->card_share = fmin(prediction->card_share, 1);
}

/** How long the blocks take on the busiest SM. Times are in cycles. */
typedef struct {
    double cycles, balanced_cycles; // as it is, and if all the busy SMs had the same work
    double busy[UNIT_COUNT];
} Extrapolated;

static Extrapolated extend_to_grid(const SmJob *job, const Blocks *blocks, const Census *census,
                                   const Workload *work) {
    const Launch *launch = job->sample->launch;
    const SmResult result = simulate_sm(job);
    double simulated = 0, longest_warps = 0;
    FOR_EACH (block, *blocks) {
        simulated += (*block)->length.instructions;
        longest_warps += (*block)->length.longest_warp;
    }
    const double steady = steady_cycles(job, &result, work->is_uneven);
    const double loads = work->busiest_sm / simulated, all_sms = steady * work->total / simulated;
    Extrapolated whole = {.balanced_cycles =
                              all_sms / MIN(extent_volume(launch->grid), card->sm_count)};
    for (int unit = 0; unit < UNIT_COUNT; unit++) whole.busy[unit] = result.busy[unit] * loads;
    if (!work->is_uneven) {
        whole.cycles = fmax(result.cycles + result.drain + steady * (loads - 1),
                            busiest_unit(&result) * loads);
        return whole;
    }
    const double alone = pace_alone(job),
                 crowded = fmax(result.block_cycles / longest_warps, alone);
    whole.cycles = fmax(steady * loads, last_block_end(census, launch, work,
                                                       all_sms / card->sm_count, crowded, alone));
    return whole;
}

void predict(Sample *sample, Footprint *footprint, Census *census, Prediction *prediction) {
    const Workload work = share_out_work(census, sample->launch);
    footprint_estimate(footprint, sample);
    Blocks blocks = choose_blocks(sample, work.is_uneven);
    double traced = 0, simulated = 0;
    FOR_EACH (block, sample->blocks) traced += block->length.instructions;
    FOR_EACH (block, blocks) simulated += (*block)->length.instructions;

    const double scale = work.total / traced, atomics = footprint->atomic_requests * scale;
    const double clock = sample->code->cycles_per_second;
    const double atomic_cycles = footprint->atomic_seconds * clock;
    SmJob job = {sample, footprint, blocks.items, blocks.count, .demand_scale = traced / simulated};
    job.peers = fmax(work.total / work.busiest_sm, 1);
    job.atomic_cycles = atomics > 0 ? atomic_cycles * job.peers / atomics : 0;
    const Extrapolated whole = extend_to_grid(&job, &blocks, census, &work);
    LIST_FREE(blocks);

    const double cycles = fmax(whole.cycles, atomic_cycles) + start_up_cycles(sample);
    prediction->seconds = cycles / clock;
    prediction->tail_share =
        fmax(whole.cycles - fmax(whole.balanced_cycles, atomic_cycles), 0) / cycles;
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        prediction->busy[unit] = fmin(whole.busy[unit] / cycles, 1);
    prediction->busy[UNIT_ATOMICS] = atomic_cycles / cycles;
    prediction->footprint_bytes = footprint->bytes;
    prediction->hottest_atomics = footprint->hottest_atomics;
    prediction->fp16_operations = sample->operations[0] * scale;
    prediction->fp32_operations = sample->operations[1] * scale;
    prediction->fp64_operations = sample->operations[2] * scale;
    prediction->tensor_operations = sample->operations[3] * scale;
    prediction->tensor_peak = fmax(prediction->tensor_operations, 1) / job.peers * card->sm_count *
                              clock / fmax(whole.busy[UNIT_TENSOR], 1);
    describe_grid(sample, prediction);
    sum_demands(sample, scale, prediction);
}
