#include "lessons/15_streams/pipeline.h"

#include "common/lesson.h"
#include "kernels/scramble.h"

Job job_new(int n, int rounds) {
    Job job = {.n = n, .rounds = rounds};
    size_t bytes = n * sizeof(unsigned);
    CUDA_CHECK(cudaMallocHost((void **)&job.h_in, bytes));
    CUDA_CHECK(cudaMallocHost((void **)&job.h_out, bytes));
    CUDA_CHECK(cudaMalloc((void **)&job.d_in, bytes));
    CUDA_CHECK(cudaMalloc((void **)&job.d_out, bytes));
    return job;
}

void job_free(Job job) {
    CUDA_CHECK(cudaFreeHost(job.h_in));
    CUDA_CHECK(cudaFreeHost(job.h_out));
    CUDA_CHECK(cudaFree(job.d_in));
    CUDA_CHECK(cudaFree(job.d_out));
}

//! [stages]
void copy_in(Job job, cudaStream_t stream) {
    size_t bytes = job.n * sizeof(unsigned);
    CUDA_CHECK(cudaMemcpyAsync(job.d_in, job.h_in, bytes, cudaMemcpyHostToDevice, stream));
}

void compute(Job job, cudaStream_t stream) {
    launch_scramble(job.d_in, job.d_out, job.n, job.rounds, stream);
}

void copy_out(Job job, cudaStream_t stream) {
    size_t bytes = job.n * sizeof(unsigned);
    CUDA_CHECK(cudaMemcpyAsync(job.h_out, job.d_out, bytes, cudaMemcpyDeviceToHost, stream));
}
//! [stages]

Job chunk_of(Job job, int index, int chunks) {
    size_t first = (size_t)job.n * index / chunks;
    size_t end = (size_t)job.n * (index + 1) / chunks;
    return (Job){job.h_in + first,  job.d_in + first,   job.d_out + first,
                 job.h_out + first, (int)(end - first), job.rounds};
}

void queue_pipeline(Job job, int chunks, Streams streams) {
    if (chunks > job.n) chunks = job.n;
    cudaEvent_t arrived = NULL, computed = NULL; // these order work, and never time it
    CUDA_CHECK(cudaEventCreateWithFlags(&arrived, cudaEventDisableTiming));
    CUDA_CHECK(cudaEventCreateWithFlags(&computed, cudaEventDisableTiming));

    //! [pipeline]
    for (int index = 0; index < chunks; index++) {
        Job chunk = chunk_of(job, index, chunks); // the same job, on one part of each array

        copy_in(chunk, streams.in);
        CUDA_CHECK(cudaEventRecord(arrived, streams.in));

        CUDA_CHECK(cudaStreamWaitEvent(streams.compute, arrived, 0));
        compute(chunk, streams.compute);
        CUDA_CHECK(cudaEventRecord(computed, streams.compute));

        CUDA_CHECK(cudaStreamWaitEvent(streams.out, computed, 0));
        copy_out(chunk, streams.out);
    }
    //! [pipeline]

    CUDA_CHECK(cudaEventDestroy(arrived)); // safe: the runtime keeps it until it has happened
    CUDA_CHECK(cudaEventDestroy(computed));
}
