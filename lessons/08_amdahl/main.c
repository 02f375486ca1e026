// Lesson 08: predict what speeding up one stage does for a whole job, then measure it.
#include "common/lesson.h"
#include "measure.h"

#include <string.h>

typedef struct {
    double p, factor;  // the parallel stage's share of the time, and how much faster it gets
    double ideal;      // the speed-up by the law alone
    AmdahlCosts costs; // what the change adds
    double real;       // the speed-up with those costs paid
} Prediction;

// Sees only the parts. The whole job is timed apart, so the prediction can be wrong.
static Prediction predict(Parts parts, int n) {
    double baseline = parts.serial + parts.parallel;
    double bytes = 2.0 * n * sizeof(unsigned);
    Prediction it = {.p = parts.parallel / baseline, .factor = parts.parallel / parts.faster};
    it.ideal = 1 / ((1 - it.p) + it.p / it.factor);
    it.real = 1 / ((1 - it.p) + it.p / it.factor + (parts.copies + parts.launch) / baseline);
    it.costs = (AmdahlCosts){baseline, bytes, bytes / parts.copies, 1, parts.launch};
    return it;
}

static void verify_job(const char *what, Step *improved, const Job *job) {
    size_t bytes = job->n * sizeof(unsigned);
    Job reference = *job;
    reference.h_values = poisoned_memory(bytes);
    job_original(&reference);
    memset(job->h_values, 0xFF, bytes);
    improved(job);
    verify_unsigned(what, job->h_values, reference.h_values, job->n);
    free(reference.h_values);
}

static void show_the_law(void) {
    Table *law = table_new("law", "Speed-up of the whole, by the law", "stage's share p");
    const double factors[] = {2, 10, 100, 1000}, shares[] = {0.5, 0.9, 0.99};
    for (int f = 0; f < 4; f++) table_column(law, labelled("N = %g", factors[f]), "x", FROM_HOST);
    table_column(law, "cap", "x", FROM_HOST);
    for (int s = 0; s < 3; s++) {
        double row[5] = {[4] = amdahl_cap(shares[s])};
        for (int f = 0; f < 4; f++) row[f] = amdahl_speedup(shares[s], factors[f]);
        table_add_row(law, labelled("%g%%", 100 * shares[s]), row, 5);
    }
    show_table(law);
}

// The first experiment needs no GPU. Its runs are short, so that few are interrupted.
static void speed_up_on_cpu(Job job) {
    if (job.n > 1 << 14) job.n = 1 << 14;
    verify_job("the interleaved job", job_interleaved, &job);
    Times times = measure_interleaved(&job, 63);
    Prediction predicted = predict(times.parts, job.n);
    double measured = times.before / times.after;

    say("Experiment 1: a faster loop on the CPU.");
    show_figure("cpu_p", "Parallel stage's share, p", predicted.p, "%", FROM_HOST);
    show_figure("cpu_factor", "That stage sped up by, N", predicted.factor, "x", FROM_HOST);
    show_figure("cpu_predicted", "Whole job, predicted", predicted.ideal, "x", FROM_HOST);
    show_figure("cpu_measured", "Whole job, measured", measured, "x", FROM_HOST);
    show_figure("cpu_busy", "The same, on a busy core",
                times.before / measure_on_busy_core(job_interleaved, &job), "x", FROM_HOST);
#ifdef __OPTIMIZE__
    claim_at_least(FROM_HOST, "the faster loop really is faster", predicted.factor, 1.1);
#endif
    claim_at_most(FROM_HOST, "on the CPU, the law misses by this fraction",
                  fabs(predicted.ideal / measured - 1), 0.3);
}

static void show_parts(Parts parts, Prediction predicted) {
    Table *table = table_new("parts", "Each part, timed alone", "");
    table_column(table, "time", "s", FROM_GPU);
    table_row(table, "serial stage", parts.serial);
    table_row(table, "parallel stage, CPU", parts.parallel);
    table_row(table, "parallel stage, kernel", parts.faster);
    table_row(table, "both copies", parts.copies);
    table_row(table, "one launch", parts.launch);
    show_bars(table, "time");
    say("Work out the whole job's speed-up from those five times before you read on.");
    show_figure("p", "Parallel stage's share, p", predicted.p, "%", FROM_GPU);
    show_figure("factor", "That stage sped up by, N", predicted.factor, "x", FROM_GPU);
}

static void show_whole(Times times, Prediction predicted, double on_busy_core) {
    double baseline = predicted.costs.baseline_seconds;
    Table *whole = table_new("whole", "The whole job", "");
    table_column(whole, "time", "s", FROM_GPU);
    table_column(whole, "speed-up", "x", FROM_GPU);
    table_row(whole, "measured, CPU only", times.before, 1);
    table_row(whole, "predicted by the law alone", baseline / predicted.ideal, predicted.ideal);
    table_row(whole, "predicted with overheads", baseline / predicted.real, predicted.real);
    table_row(whole, "measured, with the GPU", times.after, times.before / times.after);
    table_row(whole, "the same, on a busy core", on_busy_core, times.before / on_busy_core);
    show_bars(whole, "speed-up");
}

// The same amount of work, split differently between the stages.
static void sweep_p(Job job, Prediction usual) {
    Table *sweep = table_new("sweep", "Speed-up as p changes", "serial rounds");
    Table *curve = table_new("curve", "Amdahl's law and the measured speed-ups", "");
    table_column(sweep, "p", "%", FROM_GPU);
    table_column(curve, "p", "%", FROM_GPU);
    const char *headings[] = {"law alone", "with overheads", "measured"};
    for (int c = 0; c < 3; c++) {
        table_column(sweep, headings[c], "x", FROM_GPU);
        table_column(curve, headings[c], "x", FROM_GPU);
    }
    for (int percent = 0; percent <= 96; percent++) {
        double p = percent / 100.0;
        table_row(curve, labelled("%d%%", percent), p, amdahl_speedup(p, usual.factor),
                  amdahl_real_speedup(p, usual.factor, &usual.costs), NAN);
    }
    for (job.serial_rounds = 16; job.serial_rounds >= 1; job.serial_rounds /= 2) {
        verify_job("the job with the GPU", job_with_gpu, &job);
        Times times = measure_with_gpu(&job, 13);
        Prediction predicted = predict(times.parts, job.n);
        double measured = times.before / times.after;
        const char *label = labelled("%d of %d", job.serial_rounds, ALL_ROUNDS);
        table_row(sweep, label, predicted.p, predicted.ideal, predicted.real, measured);
        table_row(curve, label, predicted.p, NAN, NAN, measured);
    }
    show_bars(sweep, "measured");
}

static void speed_up_on_gpu(Job job) {
    counts_start();
    verify_job("the job with the GPU", job_with_gpu, &job);
    double bytes_copied = counted("bytes_host_to_device") + counted("bytes_device_to_host");
    Times times = measure_with_gpu(&job, 31);
    Prediction predicted = predict(times.parts, job.n);
    double measured = times.before / times.after;

    say("Experiment 2: the same stage on the GPU.");
    show_parts(times.parts, predicted);
    show_whole(times, predicted, on_simulator() ? NAN : measure_on_busy_core(job_with_gpu, &job));
    show_headline((Headline){"prediction", "Predicted speed-up of a two-stage job, with overheads",
                             "x", predicted.real, "the measured speed-up", measured, 0.9, 1.1});
    sweep_p(job, predicted);

    claim_exactly(FROM_COUNTS, "the job copies the bytes that the prediction allows for",
                  bytes_copied, predicted.costs.transfer_bytes);
    claim_at_least(FROM_GPU, "the stage gains many times what the whole job gains",
                   predicted.factor / measured, 3);
    claim_at_most(FROM_GPU, "with overheads, the prediction misses by this fraction",
                  fabs(predicted.real / measured - 1), 0.25);
}

static const Lesson lesson = {
    .size_means = "values",
    .gpu_size = 1 << 18,
    .sim_size = 1 << 14,
    .max_size = 1 << 24,
    .bytes_per_element = sizeof(unsigned),
};

int main(int argc, char **argv) {
    Job job = {.n = lesson_begin(argc, argv, &lesson), .serial_rounds = 2};
    job.h_values = poisoned_memory(job.n * sizeof(unsigned));
    CUDA_CHECK(cudaMalloc((void **)&job.d_values, job.n * sizeof(unsigned)));

    show_the_law();
    speed_up_on_cpu(job);
    speed_up_on_gpu(job);

    CUDA_CHECK(cudaFree(job.d_values));
    free(job.h_values);
    return lesson_end();
}
