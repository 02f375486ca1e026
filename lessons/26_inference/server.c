#include "server.h"

#include "common/lesson.h"

// Ends a step. Without the wait, a kernel's time would be charged to the copy after it.
static void lap(const Server *server, Stage stage) {
    Profile *profile = server->profile;
    if (!profile) return;
    CUDA_CHECK(cudaDeviceSynchronize());
    double now = host_seconds();
    profile->stages[profile->laps] = stage;
    profile->seconds[profile->laps++] = now - profile->lap_began;
    profile->lap_began = now;
}

static void copy_rows(const Server *server, float *to, const float *from, int width,
                      enum cudaMemcpyKind direction, Stage stage) {
    CUDA_CHECK(cudaMemcpy(to, from, (size_t)server->batch * width * sizeof(float), direction));
    lap(server, stage);
}

// Each layer is lesson 01 over again: copy in, launch, copy out.
void layers_with_round_trips(const Server *server) {
    float *d_in = server->d_values[0], *d_out = server->d_values[1];
    for (int l = 0; l < LAYERS; l++) {
        Layer layer = server->d_network.layers[l];
        bool is_first = l == 0, is_last = l == LAYERS - 1;
        copy_rows(server, d_in, is_first ? server->h_inputs : server->h_between, layer.inputs,
                  cudaMemcpyHostToDevice, is_first ? COPY_IN : COPY_BETWEEN);
        launch_dense_layer(layer, d_in, d_out, server->batch);
        lap(server, KERNELS);
        copy_rows(server, is_last ? server->h_scores : server->h_between, d_out, layer.outputs,
                  cudaMemcpyDeviceToHost, is_last ? COPY_OUT : COPY_BETWEEN);
    }
}

// Two device buffers take turns: what one layer writes, the next one reads.
void layers_on_device(const Server *server) {
    float *const *d_values = server->d_values;
    copy_rows(server, d_values[0], server->h_inputs, PIXELS, cudaMemcpyHostToDevice, COPY_IN);
    for (int l = 0; l < LAYERS; l++)
        launch_dense_layer(server->d_network.layers[l], d_values[l % 2], d_values[(l + 1) % 2],
                           server->batch);
    lap(server, KERNELS);
    copy_rows(server, server->h_scores, d_values[LAYERS % 2], DIGITS, cudaMemcpyDeviceToHost,
              COPY_OUT);
}

// One request, from bytes to answers.
void serve(const Server *server, RunLayers *run_layers, const unsigned char *pixels) {
    for (int i = 0; i < server->batch; i++)
        preprocess(pixels + i * PIXELS, server->h_inputs + i * PIXELS);
    lap(server, PREPROCESS);

    run_layers(server);

    for (int i = 0; i < server->batch; i++)
        server->answers[i] = best_digit(server->h_scores + i * DIGITS);
    lap(server, PICK);
}

static float *upload(const float *h_values, int count) {
    float *d_values = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_values, count * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(d_values, h_values, count * sizeof(float), cudaMemcpyHostToDevice));
    return d_values;
}

Server start_server(const Network *network, int batch) {
    Server server = {.batch = batch, .d_network = *network};
    for (int l = 0; l < LAYERS; l++) {
        Layer *layer = &server.d_network.layers[l];
        layer->weights = upload(layer->weights, layer->inputs * layer->outputs);
        layer->biases = upload(layer->biases, layer->outputs);
    }
    size_t column_bytes = batch * sizeof(float);
    CUDA_CHECK(cudaMalloc((void **)&server.d_values[0], WIDTH * column_bytes));
    CUDA_CHECK(cudaMalloc((void **)&server.d_values[1], WIDTH * column_bytes));
    poison_device(server.d_values[0], WIDTH * column_bytes);
    poison_device(server.d_values[1], WIDTH * column_bytes);
    server.h_inputs = poisoned_memory(PIXELS * column_bytes);
    server.h_between = poisoned_memory(WIDTH * column_bytes);
    server.h_scores = poisoned_memory(DIGITS * column_bytes);
    server.answers = poisoned_memory(batch * sizeof(unsigned));
    return server;
}

void stop_server(const Server *server) {
    for (int l = 0; l < LAYERS; l++) {
        CUDA_CHECK(cudaFree(server->d_network.layers[l].weights));
        CUDA_CHECK(cudaFree(server->d_network.layers[l].biases));
    }
    CUDA_CHECK(cudaFree(server->d_values[0]));
    CUDA_CHECK(cudaFree(server->d_values[1]));
    free(server->h_inputs);
    free(server->h_between);
    free(server->h_scores);
    free(server->answers);
}
