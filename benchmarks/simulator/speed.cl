// The kernels of speed.cu, line for line.
kernel void add(global const float *a, global const float *b, global float *out, int n) {
    int i = get_global_id(0);
    if (i < n) out[i] = a[i] + b[i];
}

kernel void matmul(global const float *a, global const float *b, global float *out, int n) {
    local float ta[TILE][TILE], tb[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1), col = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int t = 0; t < n; t += TILE) {
        ta[y][x] = a[row * n + t + x];
        tb[y][x] = b[(t + y) * n + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) sum += ta[y][k] * tb[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * n + col] = sum;
}

kernel void reduce(global const float *a, global const float *unused, global float *out, int n) {
    local float s[BLOCK];
    int t = get_local_id(0), i = get_global_id(0);
    s[t] = i < n ? a[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int d = BLOCK / 2; d > 0; d /= 2) {
        if (t < d) s[t] += s[t + d];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) out[get_group_id(0)] = s[0];
}

kernel void transpose(global const float *a, global const float *unused, global float *out, int n) {
    int i = get_global_id(0);
    out[i % WIDTH * (n / WIDTH) + i / WIDTH] = a[i];
}

kernel void row_sums(global const float *a, global const float *unused, global float *out, int n) {
    int row = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < WIDTH; k++) sum += a[row * WIDTH + k];
    out[row] = sum;
}

kernel void float_math(global const float *a, global const float *b, global float *out, int n) {
    int i = get_global_id(0);
    out[i] = sin(a[i]) + exp(b[i]) / pow(a[i] + 9, 1.5F);
}

kernel void double_math(global const float *a, global const float *b, global float *out, int n) {
    int i = get_global_id(0);
    out[i] = (float)(sin((double)a[i]) + exp((double)b[i]) / pow(a[i] + 9.0, 1.5));
}
