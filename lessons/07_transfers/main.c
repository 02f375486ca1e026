// Lesson 07: a copy costs a fixed time plus its bytes over a bandwidth.
#include "common/lesson.h"
#include "managed.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    double fixed;     // seconds that any copy takes
    double bandwidth; // bytes a second on top of that
} Link;

static double time_copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind direction) {
    Timer copy = {.clock = UNTIL_DONE};
    while (timing(&copy)) CUDA_CHECK(cudaMemcpy(to, from, bytes, direction));
    return copy.seconds;
}

//! [model]
// Two copies, a tiny one and a huge one, give the two numbers...
static Link measure_link(void *d_buffer, const void *h_buffer, size_t bytes) {
    double tiny = time_copy(d_buffer, h_buffer, bytes < 64 ? bytes : 64, cudaMemcpyHostToDevice);
    double huge = time_copy(d_buffer, h_buffer, bytes, cudaMemcpyHostToDevice);
    return (Link){.fixed = tiny, .bandwidth = bytes / huge};
}

// ...that predict every size between.
static double predict_copy(Link link, size_t bytes) {
    return link.fixed + bytes / link.bandwidth;
}
//! [model]

static const char *size_label(size_t bytes) {
    if (bytes >= 1 << 20) return labelled("%zu MiB", bytes >> 20);
    return bytes >= 1 << 10 ? labelled("%zu KiB", bytes >> 10) : labelled("%zu B", bytes);
}

// There and back through `h_buffer`, which is spoilt between the two copies.
static void verify_round_trip(const char *what, void *h_buffer, void *d_buffer,
                              const void *original, size_t bytes) {
    memcpy(h_buffer, original, bytes);
    poison_device(d_buffer, bytes);
    CUDA_CHECK(cudaMemcpy(d_buffer, h_buffer, bytes, cudaMemcpyHostToDevice));
    memset(h_buffer, 0, bytes);
    CUDA_CHECK(cudaMemcpy(h_buffer, d_buffer, bytes, cudaMemcpyDeviceToHost));
    verify_bytes(what, h_buffer, original, bytes);
}

static void link_row(Table *links, const char *label, Link link, double seconds_out, size_t bytes) {
    table_row(links, label, link.fixed, link.bandwidth, bytes / seconds_out,
              link.fixed * link.bandwidth);
}

// Returns the worst miss of the model for pinned memory, as a ratio of 1 or more.
static double sweep_sizes(void *d_buffer, const void *h_pageable, const void *h_pinned,
                          size_t most_bytes, Link pageable, Link pinned) {
    Table *sweep = table_new("sweep", "Time of one copy to the device", "size");
    Table *curve = table_new("curve", "Time of one copy to the device", "");
    table_column(curve, "bytes", "B", FROM_INPUT);
    const char *headings[] = {"pageable, model", "pageable", "pinned, model", "pinned"};
    for (int c = 0; c < 4; c++) {
        table_column(sweep, headings[c], "s", FROM_GPU);
        table_column(curve, headings[c], "s", FROM_GPU);
    }
    double worst = 1;
    for (size_t bytes = 256; bytes < most_bytes; bytes *= 4) {
        double slow = time_copy(d_buffer, h_pageable, bytes, cudaMemcpyHostToDevice);
        double fast = time_copy(d_buffer, h_pinned, bytes, cudaMemcpyHostToDevice);
        double slow_model = predict_copy(pageable, bytes), model = predict_copy(pinned, bytes);
        table_row(sweep, size_label(bytes), slow_model, slow, model, fast);
        table_row(curve, size_label(bytes), bytes, slow_model, slow, model, fast);
        worst = fmax(worst, fmax(fast / model, model / fast));
    }
    show_table(sweep);
    return worst;
}

static double time_in_pieces(char *d_buffer, const char *h_buffer, size_t bytes, size_t piece) {
    Timer copies = {.clock = UNTIL_DONE};
    while (timing(&copies))
        for (size_t at = 0; at < bytes; at += piece) {
            size_t length = bytes - at < piece ? bytes - at : piece;
            CUDA_CHECK(cudaMemcpy(d_buffer + at, h_buffer + at, length, cudaMemcpyHostToDevice));
        }
    return copies.seconds;
}

// Returns how many times longer the smallest pieces take than one copy.
static double compare_pieces(void *d_buffer, const void *h_pinned, size_t bytes, Link pinned) {
    if (bytes > 1 << 20) bytes = 1 << 20;
    Table *table = table_new("pieces", "The same pinned bytes, sent in pieces", "piece");
    table_column(table, "copies", "", FROM_INPUT);
    table_column(table, "model", "s", FROM_GPU);
    table_column(table, "measured", "s", FROM_GPU);
    double seconds[3];
    for (int i = 0; i < 3; i++) {
        size_t piece = (size_t)1 << (20 - 5 * i);
        double copies = ceil((double)bytes / piece);
        seconds[i] = time_in_pieces(d_buffer, h_pinned, bytes, piece);
        table_row(table, size_label(piece), copies,
                  copies * pinned.fixed + bytes / pinned.bandwidth, seconds[i]);
    }
    show_bars(table, "measured");
    return seconds[2] / seconds[0];
}

static const Lesson lesson = {
    .size_means = "bytes in the largest copy",
    .gpu_size = 1 << 28,
    .sim_size = 1 << 22,
    .bytes_per_element = 2,
};

int main(int argc, char **argv) {
    size_t bytes = lesson_begin(argc, argv, &lesson);
    unsigned char *original = random_bytes(bytes, 1);
    void *d_buffer = NULL;
    CUDA_CHECK(cudaMalloc(&d_buffer, bytes));

    double began = host_seconds();
    //! [allocate]
    void *h_pageable = malloc(bytes); // release with free
    void *h_pinned = NULL;            // release with cudaFreeHost
    CUDA_CHECK(cudaMallocHost(&h_pinned, bytes));
    //! [allocate]
    double pinning = host_seconds() - began;
    if (!h_pageable) {
        perror("malloc");
        exit(EXIT_FAILURE);
    }
    verify_round_trip("pageable memory", h_pageable, d_buffer, original, bytes);
    verify_round_trip("pinned memory", h_pinned, d_buffer, original, bytes);

    Link pageable = measure_link(d_buffer, h_pageable, bytes);
    Link pinned = measure_link(d_buffer, h_pinned, bytes);
    Table *links = table_new("links", "The link between host and device", "host memory");
    table_column(links, "fixed cost", "s", FROM_GPU);
    table_column(links, "to device", "B/s", FROM_GPU);
    table_column(links, "to host", "B/s", FROM_GPU);
    table_column(links, "half speed at", "B", FROM_GPU);
    link_row(links, "pageable", pageable,
             time_copy(h_pageable, d_buffer, bytes, cudaMemcpyDeviceToHost), bytes);
    link_row(links, "pinned", pinned, time_copy(h_pinned, d_buffer, bytes, cudaMemcpyDeviceToHost),
             bytes);
    show_bars(links, "to device");
    show_figure("pinning", "Allocating the pinned buffer", pinning, "s", FROM_GPU);
    show_figure("saving", "What it saves on each full copy to the device",
                predict_copy(pageable, bytes) - predict_copy(pinned, bytes), "s", FROM_GPU);

    double worst_miss = sweep_sizes(d_buffer, h_pageable, h_pinned, bytes, pageable, pinned);
    double pieces_penalty = compare_pieces(d_buffer, h_pinned, bytes, pinned);
    compare_managed(bytes);

    claim_at_most(FROM_GPU, "two numbers predict every pinned copy, to this factor", worst_miss, 3);
    claim_at_least(FROM_GPU, "1,024 small copies take many times as long as one large one",
                   pieces_penalty, 5);
    claim_at_least(FROM_GPU, "pinned memory is about as fast as pageable, or faster",
                   pinned.bandwidth / pageable.bandwidth, 0.9);

    CUDA_CHECK(cudaFreeHost(h_pinned));
    CUDA_CHECK(cudaFree(d_buffer));
    free(h_pageable);
    free(original);
    return lesson_end();
}
