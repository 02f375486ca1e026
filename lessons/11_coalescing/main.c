// Lesson 11: the cost of a load depends on where the warp's other 31 lanes are reading.
#include "common/lesson.h"
#include "kernels/gather.h"
#include "kernels/vector_add.h"
#include "kernels/vector_add_float4.h"

enum { SPARE = 8 }; // floats after each input, for a shifted read and for the last particle

typedef struct {
    int n;
    float *h_a, *h_b, *h_out, *expected;
    float *d_a, *d_b, *d_out;
} Arrays;

typedef struct {
    double sectors;   // for each load request
    double bandwidth; // counting only the bytes that the kernel asked for
} Cost;

static void prepare(const Arrays *v, int count) {
    poison_device(v->d_out, count * sizeof(float));
    counts_start();
}

static Cost check(const char *name, const Arrays *v, int count, double bandwidth) {
    CUDA_CHECK(cudaMemcpy(v->h_out, v->d_out, count * sizeof(float), cudaMemcpyDeviceToHost));
    verify_floats(name, v->h_out, v->expected, count, EXACTLY);
    return (Cost){counted("global_load_sectors") / counted("global_load_requests"), bandwidth};
}

static Table *cost_table(const char *id, const char *title, const char *label_heading) {
    Table *table = table_new(id, title, label_heading);
    table_column(table, "sectors per load", "", FROM_COUNTS);
    table_column(table, "useful bandwidth", "B/s", FROM_GPU);
    return table;
}

static Cost gather(Table *table, const char *name, const Arrays *v, int first, int stride) {
    // A long stride reaches the end of the input sooner, so it gathers fewer floats.
    int count = (v->n - 1) / (stride > 4 ? stride : 4) + 1;
    if (stride < 0) first += count - 1;
    for (int i = 0; i < count; i++) v->expected[i] = v->h_a[first + i * stride];

    prepare(v, count);
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) launch_gather(v->d_a, v->d_out, count, first, stride);
    Cost cost = check(name, v, count, 2.0 * count * sizeof(float) / timer.seconds);
    table_row(table, name, cost.sectors, cost.bandwidth);
    return cost;
}

static void compare_strides(const Arrays *v) {
    Table *table = cost_table("strides", "Gathering floats", "pattern");
    Cost by_stride[33];
    for (int stride = 1; stride <= 32; stride *= 2)
        by_stride[stride] = gather(table, labelled("stride %d", stride), v, 0, stride);
    Cost backwards = gather(table, "backwards", v, 0, -1);
    Cost shifted = gather(table, "shifted by 1", v, 1, 1);
    show_bars(table, "useful bandwidth");

    claim_exactly(FROM_COUNTS, "32 neighbouring floats take 4 sectors", by_stride[1].sectors, 4);
    claim_exactly(FROM_COUNTS, "stride 8 takes a sector for each lane", by_stride[8].sectors, 32);
    claim_exactly(FROM_COUNTS, "a longer stride takes no more", by_stride[32].sectors, 32);
    claim_exactly(FROM_COUNTS, "the order of the lanes does not matter", backwards.sectors, 4);
    claim_exactly(FROM_COUNTS, "a shift of one float adds one sector", shifted.sectors, 5);
    claim_at_least(FROM_GPU, "stride 1 is several times as fast as stride 8",
                   by_stride[1].bandwidth / by_stride[8].bandwidth, 2);
}

static void compare_layouts(const Arrays *v) {
    int count = (v->n - 1) / 8 + 1; // any 8 floats of the input will do for a particle
    double bytes = 3.0 * count * sizeof(float);
    const Particle *particles = (const Particle *)v->h_a;
    Timer timer = {.clock = GPU_EVENTS};

    for (int i = 0; i < count; i++) v->expected[i] = particles[i].x + particles[i].vx;
    prepare(v, count);
    while (timing(&timer)) launch_move_structs((const Particle *)v->d_a, v->d_out, count);
    Cost structs = check("array of structs", v, count, bytes / timer.seconds);

    for (int i = 0; i < count; i++) v->expected[i] = v->h_a[i] + v->h_b[i];
    prepare(v, count);
    while (timing(&timer)) launch_move_arrays(v->d_a, v->d_b, v->d_out, count);
    Cost arrays = check("struct of arrays", v, count, bytes / timer.seconds);

    Table *table = cost_table("layouts", "Moving particles along x", "layout");
    table_row(table, "array of structs", structs.sectors, structs.bandwidth);
    table_row(table, "struct of arrays", arrays.sectors, arrays.bandwidth);
    show_bars(table, "useful bandwidth");
    claim_exactly(FROM_COUNTS, "a field of a 32-byte struct is stride 8", structs.sectors, 32);
    claim_at_least(FROM_GPU, "separate arrays are faster than structs",
                   arrays.bandwidth / structs.bandwidth, 1.5);
}

static void compare_widths(const Arrays *v) {
    int n = v->n;
    size_t bytes = n * sizeof(float);
    for (int i = 0; i < n; i++) v->expected[i] = v->h_a[i] + v->h_b[i];
    Timer timer = {.clock = GPU_EVENTS};

    prepare(v, n);
    while (timing(&timer)) launch_vector_add(v->d_a, v->d_b, v->d_out, n);
    Cost narrow = check("add, float", v, n, 3.0 * bytes / timer.seconds);

    prepare(v, n);
    while (timing(&timer)) launch_vector_add_float4(v->d_a, v->d_b, v->d_out, n);
    Cost wide = check("add, float4", v, n, 3.0 * bytes / timer.seconds);

    while (timing(&timer))
        CUDA_CHECK(cudaMemcpy(v->d_out, v->d_a, bytes, cudaMemcpyDeviceToDevice));
    double copy = 2.0 * bytes / timer.seconds;

    Table *table = cost_table("widths", "Adding two vectors, beside copying one", "work");
    table_row(table, "add, float", narrow.sectors, narrow.bandwidth);
    table_row(table, "add, float4", wide.sectors, wide.bandwidth);
    table_row(table, "cudaMemcpy", NAN, copy);
    show_bars(table, "useful bandwidth");
    show_headline((Headline){"vector_add", labelled("Vector add of %d floats", n), "B/s",
                             wide.bandwidth, "cudaMemcpy", copy, 0.98, 0});
    claim_exactly(FROM_COUNTS, "a float4 load takes 16 sectors", wide.sectors, 16);
    claim_at_least(FROM_GPU, "the float4 add is near a copy's speed", wide.bandwidth / copy, 0.8);
}

// A deliberate mistake, run only with `--child misaligned`: float4 loads from d_a + 1.
static int add_misaligned(const char *argument) {
    (void)argument;
    float *d_a = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_a, 16 * sizeof(float)));
    CUDA_CHECK(cudaMemset(d_a, 0, 16 * sizeof(float)));
    launch_vector_add_float4(d_a + 1, d_a, d_a + 8, 4);
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaFree(d_a));
    return 0;
}

static const Lesson lesson = {
    .size_means = "floats in each array",
    .gpu_size = 1 << 28,
    .sim_size = 1 << 20,
    .bytes_per_element = 3 * sizeof(float),
    .children = {{"misaligned", add_misaligned}},
};

int main(int argc, char **argv) {
    Arrays v = {.n = lesson_begin(argc, argv, &lesson)};
    size_t bytes = (v.n + SPARE) * sizeof(float);
    v.h_a = random_floats(v.n + SPARE, 1);
    v.h_b = random_floats(v.n + SPARE, 2);
    v.h_out = poisoned_memory(bytes);
    v.expected = poisoned_memory(bytes);
    CUDA_CHECK(cudaMalloc((void **)&v.d_a, bytes));
    CUDA_CHECK(cudaMalloc((void **)&v.d_b, bytes));
    CUDA_CHECK(cudaMalloc((void **)&v.d_out, bytes));
    CUDA_CHECK(cudaMemcpy(v.d_a, v.h_a, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(v.d_b, v.h_b, bytes, cudaMemcpyHostToDevice));

    compare_strides(&v);
    compare_layouts(&v);
    compare_widths(&v);

    CUDA_CHECK(cudaFree(v.d_a));
    CUDA_CHECK(cudaFree(v.d_b));
    CUDA_CHECK(cudaFree(v.d_out));
    free(v.h_a);
    free(v.h_b);
    free(v.h_out);
    free(v.expected);
    return lesson_end();
}
