#include "job.h"

#include "common/check.h"
#include "kernels/mix.h"

//! [stages]
// Each value needs the one before it, so only one can be worked on at a time.
void serial_stage(const Job *job) {
    unsigned value = 0;
    for (int i = 0; i < job->n; i++) {
        value = mixed(value + i, job->serial_rounds);
        job->h_values[i] = value;
    }
}

// No value needs any other, so all could be worked on at once.
void parallel_stage(const Job *job) {
    int rounds = ALL_ROUNDS - job->serial_rounds;
    for (int i = 0; i < job->n; i++) job->h_values[i] = mixed(job->h_values[i], rounds);
}
//! [stages]

// A core that waits for one value's multiplication can start on another's meanwhile.
void parallel_stage_interleaved(const Job *job) {
    enum { GROUP = 64 };
    int rounds = ALL_ROUNDS - job->serial_rounds;
    unsigned *values = job->h_values;
    int left = job->n;
    for (; left >= GROUP; left -= GROUP, values += GROUP)
        for (int round = 0; round < rounds; round++)
            for (int i = 0; i < GROUP; i++) values[i] = mixed(values[i], 1);
    for (int i = 0; i < left; i++) values[i] = mixed(values[i], rounds);
}

void parallel_stage_kernel(const Job *job) {
    launch_mix(job->d_values, job->n, ALL_ROUNDS - job->serial_rounds);
}

void copy_in(const Job *job) {
    size_t bytes = job->n * sizeof(unsigned);
    CUDA_CHECK(cudaMemcpy(job->d_values, job->h_values, bytes, cudaMemcpyHostToDevice));
}

void copy_out(const Job *job) {
    size_t bytes = job->n * sizeof(unsigned);
    CUDA_CHECK(cudaMemcpy(job->h_values, job->d_values, bytes, cudaMemcpyDeviceToHost));
}

void job_interleaved(const Job *job) {
    serial_stage(job);
    parallel_stage_interleaved(job);
}

//! [jobs]
void job_original(const Job *job) {
    serial_stage(job);
    parallel_stage(job);
}

void job_with_gpu(const Job *job) {
    serial_stage(job);
    copy_in(job);
    parallel_stage_kernel(job);
    copy_out(job); // waits for the kernel
}
//! [jobs]
