#include "observers/prediction_json.h"

#include "card/card.h"
#include "observers/source.h"

#include <math.h>

#define NEAR_ITS_LIMIT 0.6
#define LONG_TAIL 0.3
#define LEAST_SHOWN 0.01
enum { MOST_LINES = 8, MOST_CODE_BYTES = 76, SCHEDULERS = 4 };

typedef struct {
    const char *key, *prose;
} Name;

#define NAME_OF(id, key, prose) {key, prose},
static const Name units[] = {ALL_UNITS(NAME_OF)}, waits[] = {ALL_WAITS(NAME_OF)};

static json_t *real_json(double value) {
    return json_real(isfinite(value) ? value : 0);
}

static json_t *whole_json(double value) {
    return json_integer(isfinite(value) ? llround(value) : 0);
}

static size_t largest_of(const double *shares, size_t count) {
    size_t largest = 0;
    for (size_t i = 1; i < count; i++)
        if (shares[i] > shares[largest]) largest = i;
    return largest;
}

// The largest first.
static json_t *shares_json(const double *shares, const Name *names, size_t count) {
    double *left = heap_copy(shares, count * sizeof *shares);
    json_t *list = json_array();
    for (size_t next; left[next = largest_of(left, count)] >= LEAST_SHOWN; left[next] = 0)
        json_array_append_new(list, json_pack("{s:s,s:s,s:o}", "kind", names[next].key, "name",
                                              names[next].prose, "share", real_json(left[next])));
    free(left);
    return list;
}

static json_t *bound_json(Name name, char *reason) {
    json_t *json =
        json_pack("{s:s,s:s,s:s}", "kind", name.key, "name", name.prose, "reason", reason);
    free(reason);
    return json;
}

static json_t *find_bound(const Prediction *prediction) {
    size_t unit = largest_of(prediction->busy, UNIT_COUNT),
           wait = largest_of(prediction->total.waits, WAIT_COUNT);
    double busy = 100 * prediction->busy[unit];
    bool is_near_limit = prediction->busy[unit] >= NEAR_ITS_LIMIT;
    // L2 is not among these, as its share also counts each SM's own link to it.
    bool is_cards_limit =
        is_near_limit && (unit == UNIT_DRAM || unit == UNIT_HOST_LINK || unit == UNIT_ATOMICS);
    if (prediction->seconds < card->launch_call_seconds)
        return bound_json((Name){"launch_overhead", "launch overhead"},
                          heap_text("The kernel is so short that the host takes longer to launch "
                                    "it, about %.1f us.",
                                    1e6 * card->launch_call_seconds));
    if (!is_cards_limit && 2 * prediction->busy_sms <= card->sm_count)
        return bound_json((Name){"too_few_blocks", "too few blocks"},
                          heap_text("It gives work to only %u of the card's %u SMs.",
                                    prediction->busy_sms, card->sm_count));
    if (!is_cards_limit && prediction->tail_share >= LONG_TAIL)
        return bound_json((Name){"tail", "a long tail"},
                          heap_text("%.0f%% of the time would go if every SM had the same work.",
                                    100 * prediction->tail_share));
    if (is_near_limit || wait == WAIT_TURN)
        return bound_json(units[unit],
                          heap_text("It is the busiest part of the card, at %.0f%% of its limit.",
                                    MIN(busy, 100)));
    return bound_json(waits[wait],
                      heap_text("No part of the card is near its limit, and warps spend %.0f%% of "
                                "their time on this.",
                                100 * prediction->total.waits[wait]));
}

// Its bytes are those that DRAM moves, or would move if L2 did not have them from earlier work.
static json_t *roofline_json(const Prediction *prediction) {
    double per_cycle = 2.0 * WARP_SIZE * SCHEDULERS * card->sm_count * card->cycles_per_second;
    const struct {
        const char *name;
        double operations, peak;
    } kinds[] = {{"FP32", prediction->fp32_operations, per_cycle / card->fp32_interval},
                 {"FP64", prediction->fp64_operations, per_cycle / card->fp64_interval},
                 {"FP16", prediction->fp16_operations, 2 * per_cycle / card->fp32_interval},
                 {"tensor", prediction->tensor_operations, prediction->tensor_peak}};
    size_t main = 0;
    for (size_t i = 1; i < COUNT_OF(kinds); i++)
        if (kinds[i].operations / kinds[i].peak > kinds[main].operations / kinds[main].peak)
            main = i;
    double operations = kinds[main].operations, peak = kinds[main].peak;
    double bytes = MAX(1, MAX(prediction->total.dram_bytes, prediction->footprint_bytes));
    return json_pack("{s:s,s:o,s:o,s:o,s:o,s:o,s:o,s:o}", "precision", kinds[main].name,
                     "operations", whole_json(operations), "bytes", whole_json(bytes), "intensity",
                     real_json(operations / bytes), "operations_per_second",
                     real_json(operations / prediction->seconds), "roof",
                     real_json(MIN(peak, operations / bytes * card->dram_bytes_per_second)),
                     "peak_operations_per_second", real_json(peak), "peak_bytes_per_second",
                     real_json(card->dram_bytes_per_second));
}

static json_t *traffic_json(const Demand *total) {
    return json_pack("{s:o,s:o,s:o,s:o,s:o,s:o}", "useful_bytes", whole_json(total->useful_bytes),
                     "l1_bytes", whole_json(total->l1_bytes), "l2_bytes",
                     whole_json(total->l2_bytes), "dram_bytes", whole_json(total->dram_bytes),
                     "local_bytes", whole_json(total->spill_bytes + total->local_bytes),
                     "shared_wavefronts", whole_json(total->shared_wavefronts));
}

static json_t *lines_json(const Prediction *prediction, json_t *(*line_json)(SourceLine line)) {
    json_t *lines = json_array();
    FOR_EACH (line, prediction->lines) {
        if (!line->line.file || line->demand.share < LEAST_SHOWN) continue;
        if (json_array_size(lines) == MOST_LINES) break;
        json_t *entry = line_json(line->line);
        char *code = source_text_within(line->line, MOST_CODE_BYTES);
        json_object_set_new(entry, "code", text_json(code));
        free(code);
        json_object_set_new(entry, "share", real_json(line->demand.share));
        json_object_set_new(entry, "wait",
                            json_string(waits[largest_of(line->demand.waits, WAIT_COUNT)].key));
        json_array_append_new(lines, entry);
    }
    return lines;
}

json_t *prediction_json(const Prediction *prediction, json_t *(*line_json)(SourceLine line)) {
    if (!prediction) return json_null();
    const Resources *resources = &prediction->resources;
    const struct {
        const char *key;
        json_t *value;
    } members[] = {
        {"seconds", real_json(prediction->seconds)},
        {"bound", find_bound(prediction)},
        {"busy", shares_json(prediction->busy, units, UNIT_COUNT)},
        {"waits", shares_json(prediction->total.waits, waits, WAIT_COUNT)},
        {"registers", json_integer(resources->registers)},
        {"stack_bytes", json_integer(resources->stack_bytes)},
        {"spill_store_bytes", json_integer(resources->spill_store_bytes)},
        {"spill_load_bytes", json_integer(resources->spill_load_bytes)},
        {"occupancy", real_json(prediction->occupancy)},
        {"blocks_per_sm", json_integer(prediction->blocks_per_sm)},
        {"busy_sms", json_integer(prediction->busy_sms)},
        {"waves", real_json(prediction->waves)},
        {"tail_share", real_json(prediction->tail_share)},
        {"traffic", traffic_json(&prediction->total)},
        {"roofline", roofline_json(prediction)},
        {"lines", lines_json(prediction, line_json)},
        {"blocks_run", json_integer((json_int_t)prediction->blocks_run)},
        {"cut_short", json_boolean(prediction->is_cut_short)},
        {"reads_incomplete", json_boolean(prediction->reads_incomplete)},
    };
    json_t *json = json_object();
    for (size_t i = 0; i < COUNT_OF(members); i++)
        json_object_set_new(json, members[i].key, members[i].value);
    return json;
}

void add_card_json(json_t *document) {
    json_object_set_new(document, "card", card ? text_json(card->name) : json_null());
    json_object_set_new(document, "sampled", json_boolean(time_is_sampling()));
}
