// A time is about a constant, plus terms in the bytes and in the operations. Those are all products
// of the sides, so interpolating linearly along each side of a table follows them.
#include "libraries/cublas/rates.h"

#include "card/card.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>

#define USUAL_ERROR "13%" // as benchmarks/cublas/accuracy.sh gives it

typedef struct {
    const char *routine;
    double call_microseconds;
    int dimensions;
    const double *sides;
    size_t side_count;
    const double *microseconds; // the first side varies fastest
} Table;

// NOLINTBEGIN(bugprone-macro-parentheses): they make lists and declarations
#define SIDES(...) (const double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__}))
#define TABLE(...)
#define FIGURE(name, microseconds) static const double name##_seconds = 1e-6 * (microseconds);
#include "times.inc"
#undef TABLE
#undef FIGURE
#define TABLE(name, call, dimensions, sides, ...) \
    {name, call, dimensions, sides, (const double[]){__VA_ARGS__}},
#define FIGURE(name, microseconds)
static const Table tables[] = {
#include "times.inc"
};
// NOLINTEND(bugprone-macro-parentheses)

static const Table *table_of(const Workload *workload) {
    const Table *table = tables;
    while (table < tables + COUNT_OF(tables) - 1 && strcmp(table->routine, workload->routine) != 0)
        table++;
    return table;
}

// Beyond the last side, it follows the slope of the whole table, which is steadier than its end's.
static double interpolate(const Table *table, const double *values, const double *sides,
                          int dimensions) {
    if (!dimensions) return *values;
    const double side = MAX(sides[dimensions - 1], table->sides[0]);
    size_t high = 1, stride = 1;
    for (int i = 1; i < dimensions; i++) stride *= table->side_count;
    while (high + 1 < table->side_count && table->sides[high] < side) high++;
    const size_t low = side > table->sides[high] ? 0 : high - 1;
    const double below = interpolate(table, values + low * stride, sides, dimensions - 1);
    const double above = interpolate(table, values + high * stride, sides, dimensions - 1);
    const double part = (side - table->sides[low]) / (table->sides[high] - table->sides[low]);
    return part > 1 && above < below ? above : below + (above - below) * part;
}

static double arithmetic_rate(const Card *of, const Workload *workload) {
    return of->sm_count * of->cycles_per_second /
           (strstr(workload->routine, "fp64") ? of->fp64_interval : of->fp32_interval);
}

static const Card *recorded_card(void) {
    static const Card *h100;
    if (h100) return h100;
    card_read("h100", &h100);
    fprintf(stderr,
            "note: cuBLAS's times are predicted from rates recorded on an H100, where they are off "
            "by %s on average.%s\n",
            USUAL_ERROR,
            strcmp(card->name, h100->name) == 0
                ? ""
                : " They are scaled to this card, with an error that has not been measured.");
    return h100;
}

double recorded_seconds(const Workload *workload) {
    const Card *h100 = recorded_card();
    const Table *table = table_of(workload);
    const double least = 1e-6 * table->microseconds[0];
    const double slow_int8 =
        workload->is_untransposed_int8
            ? untransposed_int8_seconds * workload->operations / (2 * pow(4096, 3))
            : 0;
    const double in_table = slow_int8 + 1e-6 * interpolate(table, table->microseconds,
                                                           workload->sides, table->dimensions);
    const double moving = workload->bytes / h100->dram_bytes_per_second;
    // The time that its bytes need goes with the card's memory, and the rest with its SMs.
    const double working = MAX(in_table, workload->bytes > h100->l2_bytes ? moving : 0) - least;
    const double for_memory = MAX(MIN(moving, working), 0), for_sms = working - for_memory;
    const double seconds =
        least + for_memory * h100->dram_bytes_per_second / card->dram_bytes_per_second +
        for_sms *
            (for_sms > 0 ? arithmetic_rate(h100, workload) / arithmetic_rate(card, workload) : 1);
    return MAX(seconds - h100->kernel_gap_seconds, 0); // which the timeline adds again
}

double recorded_call_seconds(const Workload *workload) {
    static bool has_multiplied;
    const bool is_first = !has_multiplied && strncmp(workload->routine, "gem", 3) == 0;
    has_multiplied |= is_first;
    return MAX(1e-6 * table_of(workload)->call_microseconds - card->launch_call_seconds, 0) +
           (is_first ? first_product_seconds : 0);
}

double recorded_result_seconds(void) {
    return MAX(result_on_host_seconds - card->launch_latency_seconds - card->wake_seconds, 0);
}

double recorded_create_seconds(void) {
    static bool has_created;
    const double seconds = has_created ? next_handle_seconds : first_handle_seconds;
    has_created = true;
    return seconds;
}
