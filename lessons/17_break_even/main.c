// Lesson 17: predict the size at which a trip to the GPU starts to pay, then find it.
#include "common/lesson.h"
#include "kernels/scramble.h"

#include <string.h>

enum { LIGHT = 1, HEAVY = 32, SET_UP_ROUNDS = 1 << 20, MOST_SIZES = 16 };

typedef struct {
    unsigned *h_in, *h_out, *d_values;
    int rounds;
} Job;

static void on_cpu(Job job, int n) {
    scramble_on_cpu(job.h_in, job.h_out, n, job.rounds);
}

// Everything that stands in for the CPU's loop: the data starts and ends on the host.
static void on_gpu(Job job, int n) {
    size_t bytes = n * sizeof(unsigned);
    CUDA_CHECK(cudaMemcpy(job.d_values, job.h_in, bytes, cudaMemcpyHostToDevice));
    launch_scramble(job.d_values, job.d_values, n, job.rounds, NULL);
    CUDA_CHECK(cudaMemcpy(job.h_out, job.d_values, bytes, cudaMemcpyDeviceToHost));
}

// Work that cannot be shared out, whatever the size: one value, and a million rounds in a row.
static void set_up(Job job) {
    const unsigned seed = 17;
    scramble_on_cpu(&seed, &job.h_in[0], 1, SET_UP_ROUNDS);
}

// Both processors' times for n values.
typedef struct {
    double n, cpu, gpu;
} Race;

static Race race(Job job, int n, bool with_set_up) {
    size_t bytes = n * sizeof(unsigned);
    Timer cpu = {.clock = CPU_ONLY, .once = on_simulator()}, gpu = {.clock = UNTIL_DONE};
    while (timing(&cpu)) {
        if (with_set_up) set_up(job);
        on_cpu(job, n);
    }
    unsigned *expected = memcpy(poisoned_memory(bytes), job.h_out, bytes);
    memset(job.h_out, 0xFF, bytes);
    while (timing(&gpu)) {
        if (with_set_up) set_up(job);
        on_gpu(job, n);
    }
    verify_unsigned("the GPU's result", job.h_out, expected, n);
    free(expected);
    return (Race){n, cpu.seconds, gpu.seconds};
}

// One job, raced at 1, 4, 16, ... values.
typedef struct {
    Race races[MOST_SIZES];
    int count;
} Sweep;

static Sweep sweep(Job job, int largest) {
    Sweep result = {.races = {race(job, 1, false)}, .count = 1};
    for (int n = 1; n < largest;) {
        n = n <= largest / 4 ? 4 * n : largest;
        result.races[result.count++] = race(job, n, false);
    }
    return result;
}

typedef struct {
    double fixed, gpu_each, cpu_each, break_even;
} Model;

// Two straight lines, from the smallest and the largest size alone.
static Model predict(Race smallest, Race largest) {
    Model model = {.fixed = smallest.gpu};
    model.gpu_each = (largest.gpu - model.fixed) / largest.n;
    model.cpu_each = largest.cpu / largest.n;
    double saved_each = model.cpu_each - model.gpu_each;
    model.break_even = saved_each > 0 ? round(model.fixed / saved_each) : NAN;
    return model;
}

// Where the GPU takes the lead for good, between two measured sizes. NaN if it does not.
static double measured_break_even(const Sweep *sweep) {
    int behind = sweep->count - 1;
    while (behind > 0 && sweep->races[behind].gpu < sweep->races[behind].cpu) behind--;
    if (behind == sweep->count - 1) return NAN;
    Race before = sweep->races[behind], after = sweep->races[behind + 1];
    double deficit = before.gpu - before.cpu, lead = after.cpu - after.gpu;
    return round(before.n + (after.n - before.n) * deficit / (deficit + lead));
}

enum { HEAVY_PINNED, LIGHT_PINNED, LIGHT_PAGEABLE, JOBS };

static void show_sweeps(const Sweep sweeps[JOBS]) {
    static const char *const names[JOBS] = {"heavy", "light", "light, pageable"};
    Table *costs = table_new("costs", "What the smallest and the largest size cost", "job");
    table_column(costs, "GPU, fixed", "s", FROM_GPU);
    table_column(costs, "GPU, a value", "s", FROM_GPU);
    table_column(costs, "CPU, a value", "s", FROM_GPU);
    Table *even = table_new("even", "Values needed to break even (empty: never)", "job");
    table_column(even, "predicted", "", FROM_GPU);
    table_column(even, "measured", "", FROM_GPU);
    table_column(even, "speed-up at the largest size", "x", FROM_GPU);
    for (int job = 0; job < JOBS; job++) {
        Race largest = sweeps[job].races[sweeps[job].count - 1];
        Model model = predict(sweeps[job].races[0], largest);
        table_row(costs, names[job], model.fixed, model.gpu_each, model.cpu_each);
        table_row(even, names[job], model.break_even, measured_break_even(&sweeps[job]),
                  largest.cpu / largest.gpu);
    }

    Table *times = table_new("times", "Time for the job, copies included", "");
    table_column(times, "values", "", FROM_INPUT);
    table_column(times, "CPU, heavy", "s", FROM_GPU);
    table_column(times, "GPU, heavy", "s", FROM_GPU);
    table_column(times, "CPU, light", "s", FROM_GPU);
    table_column(times, "GPU, light", "s", FROM_GPU);
    table_column(times, "GPU, light, pageable", "s", FROM_GPU);
    for (int i = 0; i < sweeps[0].count; i++) {
        Race heavy = sweeps[HEAVY_PINNED].races[i], light = sweeps[LIGHT_PINNED].races[i];
        table_row(times, "", heavy.n, heavy.cpu, heavy.gpu, light.cpu, light.gpu,
                  sweeps[LIGHT_PAGEABLE].races[i].gpu);
    }
    show_table(costs);
    show_table(times);
    show_table(even);
}

// Races the set-up and the heavy job together. Returns how much the speed-up grew with the size.
static double show_growth(Job job, const Sweep *alone) {
    Timer serial = {.clock = CPU_ONLY, .once = on_simulator()};
    while (timing(&serial)) set_up(job);
    show_figure("set_up", "The set-up, on the CPU in both versions", serial.seconds, "s", FROM_GPU);

    Table *table = table_new("growth", "A fixed set-up, then the heavy job", "values");
    table_column(table, "CPU only", "s", FROM_GPU);
    table_column(table, "with GPU", "s", FROM_GPU);
    table_column(table, "s", "%", FROM_GPU);
    table_column(table, "N", "x", FROM_GPU);
    table_column(table, "predicted", "x", FROM_GPU);
    table_column(table, "measured", "x", FROM_GPU);
    double least = INFINITY, speedup = NAN;
    for (int i = alone->count > 4 ? alone->count - 4 : 0; i < alone->count; i++) {
        Race part = alone->races[i], whole = race(job, (int)part.n, true);
        //! [gustafson]
        double share = serial.seconds / (serial.seconds + part.gpu); // s
        double factor = part.cpu / part.gpu;                         // N
        double predicted = share + (1 - share) * factor;
        //! [gustafson]
        speedup = whole.cpu / whole.gpu;
        least = fmin(least, speedup);
        table_row(table, labelled("%.0f", part.n), whole.cpu, whole.gpu, share, factor, predicted,
                  speedup);
    }
    show_table(table);
    return speedup / least;
}

// Counts one trip to the GPU. Returns the bytes that it copied.
static double count_trip(Table *table, const char *name, Job job, int n) {
    counts_start();
    on_gpu(job, n);
    double bytes = counted("bytes_host_to_device") + counted("bytes_device_to_host");
    table_row(table, name, counted("launches"), bytes / n, counted("thread_instructions") / n);
    return bytes;
}

static const Lesson lesson = {
    .size_means = "values in the largest job",
    .gpu_size = 1 << 22,
    .sim_size = 1 << 16,
    .bytes_per_element = 3 * sizeof(unsigned), // one array on the device, five on the host
};

int main(int argc, char **argv) {
    int n = lesson_begin(argc, argv, &lesson);
    size_t bytes = n * sizeof(unsigned);
    Job heavy = {.rounds = HEAVY};
    CUDA_CHECK(cudaMallocHost((void **)&heavy.h_in, bytes));
    CUDA_CHECK(cudaMallocHost((void **)&heavy.h_out, bytes));
    CUDA_CHECK(cudaMalloc((void **)&heavy.d_values, bytes));
    Job light = {heavy.h_in, heavy.h_out, heavy.d_values, LIGHT};
    Job pageable = {random_unsigned(n, 1 << 30, 1), poisoned_memory(bytes), heavy.d_values, LIGHT};
    memcpy(heavy.h_in, pageable.h_in, bytes);

    Table *trip = table_new("trip", "One trip to the GPU", "job");
    table_column(trip, "launches", "", FROM_COUNTS);
    table_column(trip, "copied, a value", "B", FROM_COUNTS);
    table_column(trip, "instructions, a value", "", FROM_COUNTS);
    double heavy_bytes = count_trip(trip, "heavy", heavy, n);
    double light_bytes = count_trip(trip, "light", light, n);
    show_table(trip);

    Sweep sweeps[JOBS] = {sweep(heavy, n), sweep(light, n), sweep(pageable, n)};
    show_sweeps(sweeps);
    double growth = show_growth(heavy, &sweeps[HEAVY_PINNED]);

    const Sweep *of_heavy = &sweeps[HEAVY_PINNED];
    Race smallest = of_heavy->races[0], largest = of_heavy->races[of_heavy->count - 1];
    double miss = predict(smallest, largest).break_even / measured_break_even(of_heavy);
    claim_exactly(FROM_COUNTS, "the light job pays for the same copies as the heavy one",
                  light_bytes, heavy_bytes);
    claim_at_least(FROM_GPU, "the CPU wins on one value", smallest.gpu / smallest.cpu, 5);
    claim_at_least(FROM_GPU, "the GPU wins the largest heavy job", largest.cpu / largest.gpu, 3);
    claim_at_most(FROM_GPU, "two sizes predict the heavy job's break-even, to a small factor",
                  fmax(miss, 1 / miss), 2.5);
    claim_at_least(FROM_GPU, "with a fixed set-up, the speed-up grows with the job", growth, 2);

    CUDA_CHECK(cudaFreeHost(heavy.h_in));
    CUDA_CHECK(cudaFreeHost(heavy.h_out));
    CUDA_CHECK(cudaFree(heavy.d_values));
    free(pageable.h_in);
    free(pageable.h_out);
    return lesson_end();
}
