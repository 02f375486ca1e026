// Control flow: calls of every sort, recursion, jump tables, divergent loops and the device heap.
#include <assert.h>

#include "../support/exact.cuh"

struct Mixed {
    char tag;
    double weight;
    short codes[3];
    float4 vector;
};

__device__ __noinline__ Mixed changed(Mixed value, int index) {
    value.codes[index] = (short)(value.codes[index] ^ value.tag);
    value.weight = -value.weight;
    value.vector.w = value.vector.x;
    return value;
}

__device__ __noinline__ short narrow(signed char x, unsigned short y, bool negate) {
    return (short)(negate ? -x - y : x + y);
}

__device__ __noinline__ void swap_values(unsigned &x, unsigned *y) {
    const unsigned old = x;
    x = *y;
    *y = old;
}

__device__ void arguments(Probe &p) {
    OPERANDS(unsigned, b32);
    const Mixed before = {(char)a,
                          p.sample->of_f64[0],
                          {(short)a, (short)b, (short)c},
                          make_float4(p.sample->of_f32[0], 1, 2, 3)};
    const Mixed after = changed(before, (int)(c % 3));
    EXPR(after.codes[b % 3]);
    EXPR(before.codes[b % 3]);
    EXPR(after.weight);
    EXPR(after.vector.w);
    EXPR(narrow((signed char)a, (unsigned short)b, c & 1));
    unsigned x = a, y = b;
    if (c & 1) swap_values(x, &y);
    NAMED("by reference", x - 2 * y);
}

__device__ __noinline__ unsigned fibonacci(unsigned n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__device__ __noinline__ unsigned descend(unsigned depth, unsigned x);
__device__ __noinline__ unsigned bounce(unsigned depth, const unsigned *callers) {
    return depth == 0 ? callers[0] : 3 * descend(depth - 1, callers[depth % 3]) + callers[1];
}
__device__ __noinline__ unsigned descend(unsigned depth, unsigned x) {
    const unsigned frame[3] = {x, x * 5 + depth, ~x};
    return bounce(depth, frame) ^ frame[x % 3];
}

typedef unsigned (*Operator)(unsigned, unsigned);
__device__ unsigned sum(unsigned x, unsigned y) {
    return x + y;
}
__device__ unsigned product(unsigned x, unsigned y) {
    return x * y;
}
__device__ unsigned larger(unsigned x, unsigned y) {
    return max(x, y);
}
__device__ Operator operators[] = {sum, product, larger};

struct Shape {
    unsigned side;
    __device__ explicit Shape(unsigned length) : side(length) {}
    __device__ virtual unsigned area() const = 0;
    __device__ virtual unsigned corners() const {
        return 4;
    }
};
struct Square : Shape {
    using Shape::Shape;
    __device__ unsigned area() const override {
        return side * side;
    }
};
struct Triangle : Shape {
    using Shape::Shape;
    __device__ unsigned area() const override {
        return side * side / 2;
    }
    __device__ unsigned corners() const override {
        return 3;
    }
};

__device__ __noinline__ unsigned measure(const Shape *shape) {
    return shape->area() + shape->corners();
}

__device__ void indirect_and_recursive(Probe &p) {
    OPERANDS(unsigned, b32);
    const Square square(a);
    const Triangle triangle(b);
    EXPR(fibonacci(a % 6));
    EXPR(descend(b % 3, a));
    EXPR(operators[c % 3](a, b));
    NAMED("virtual functions", measure(c & 1 ? (const Shape *)&square : &triangle));
    NAMED("lambda", [=](unsigned x) { return x * a + b; }(c));
}

__device__ __noinline__ unsigned dense_switch(unsigned choice, unsigned x) {
    switch (choice) {
    case 0:
        return x + 1;
    case 1:
        return x * x;
    case 2:
        x ^= 0x55;
        [[fallthrough]];
    case 3:
        return x >> 3;
    case 4:
        return __brev(x);
    case 5:
        return x / 9;
    case 6:
        return __popc(x);
    case 7:
        return fibonacci(x % 4);
    case 8:
        return ~x;
    case 9:
        return x % 11;
    default:
        return 77;
    }
}

__device__ __noinline__ unsigned tangled_loops(unsigned a, unsigned b) {
    unsigned total = 0;
    for (unsigned i = 0; i < a % 9; i++) {
        if ((b >> i) & 1) continue;
        for (unsigned j = i; j < 7; j++) {
            if (j == b % 11) break;
            if (total > 200) return total + i;
            total += 3 * j + 1;
        }
    }
    return total;
}

// Has two entries, so that no block of it dominates the other.
__device__ __noinline__ unsigned irreducible_loop(unsigned x, unsigned steps) {
    if (x & 1) goto odd;
even:
    x = x / 2 + 7;
    if (steps-- == 0) return x;
odd:
    x = 3 * x + 1;
    if (steps-- != 0) goto even;
    return ~x;
}

__device__ void branches(Probe &p) {
    OPERANDS(unsigned, b32);
    EXPR(dense_switch(b % 12, a));
    EXPR(tangled_loops(a, b));
    EXPR(irreducible_loop(a, b % 7));
    ASM(b32, "brx.idx",
        ".reg .b32 t; rem.u32 t, %2, 3; targets: .branchtargets first, second, third;"
        "brx.idx t, targets; first: add.u32 %0, %1, 1; bra done; second: not.b32 %0, %1; bra done;"
        "third: shl.b32 %0, %1, 2; done:",
        b32, b32, b32);
}

__device__ void heap_and_clocks(Probe &p) {
    OPERANDS(unsigned, b32);
    const long long start = clock64();
    const unsigned count = 1 + c % 5;
    unsigned *values = (unsigned *)malloc(count * sizeof *values);
    assert(values != NULL);
    for (unsigned i = 0; i < count; i++) values[i] = a + i * b;
    NAMED("malloc", values[a % count]);
    EXPR((size_t)values % 16);
    free(values);
    const Square *square = new Square(a);
    NAMED("new", measure(square));
    ::operator delete((void *)square);
    __nanosleep(20);
    EXPR(clock64() > start);
}

__device__ static void run_operations(Probe &p) {
    arguments(p);
    indirect_and_recursive(p);
    branches(p);
    heap_and_clocks(p);
}
