#include "kernels/dense_layer.h"

#include "common/check.h"

// One thread for each output of each item: a matrix product, with the bias and ReLU fused in.
__global__ void dense_layer(Layer layer, const float *in, float *out, int batch) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int item = i / layer.outputs, output = i % layer.outputs;
    if (item >= batch) return;

    float sum = layer.biases[output];
    for (int k = 0; k < layer.inputs; k++)
        sum += in[item * layer.inputs + k] * layer.weights[k * layer.outputs + output];
    out[i] = layer.is_hidden && sum < 0 ? 0 : sum;
}

void launch_dense_layer(Layer d_layer, const float *d_in, float *d_out, int batch) {
    dense_layer<<<(batch * d_layer.outputs + 255) / 256, 256>>>(d_layer, d_in, d_out, batch);
    CUDA_CHECK_LAUNCH();
}
