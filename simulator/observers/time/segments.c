// Cuts a PTX function into segments, and finds its natural loops. A segment is a basic block, cut
// again after each instruction that ptxas may turn into a branch or a loop of its own, such as a
// division. A warp's trace is a list of segments.
#include "machine/matrix.h"
#include "observers/time/code.h"

typedef struct {
    Indexes successors, predecessors;
    enum { UNSEEN, OPEN, CLOSED } state;
    const Loop *visited_for;
} Node;

typedef struct {
    KernelCode *code;
    Segment *segments;
    Node *nodes;
    size_t count;
} Graph;

static bool ends_segment(const Instruction *at) {
    const char *opcode = at->ptx->opcode;
    bool has_slow_path =
        type_is_float(at->type) && !has_flag(at, FLAG_APPROXIMATE) &&
        (!strncmp(opcode, "div", 3) || !strncmp(opcode, "sqrt", 4) || !strncmp(opcode, "rcp", 3));
    return (at->action >= DO_BRANCH && at->action != DO_BARRIER) || at->action == DO_ATOMIC ||
           has_slow_path;
}

static uint32_t target_count(const Instruction *at) {
    return at->action == DO_JUMP_TABLE ? at->ptx->operands[1].count : at->action == DO_BRANCH;
}

static const Instruction *target(const Instruction *at, uint32_t which) {
    return at->action == DO_BRANCH ? at->target
                                   : &at->function->code[at->ptx->operands[1].items[which].value];
}

static void cut_segments(KernelCode *code, const Function *function) {
    const Instruction *end = function->code + function->code_length;
    for (const Instruction *at = function->code; at < end; at++) {
        operation_of(code, at)->starts_segment |= at == function->code || ends_segment(at - 1);
        for (uint32_t i = 0; i < target_count(at); i++)
            operation_of(code, target(at, i))->starts_segment = true;
    }
    for (const Instruction *at = function->code; at < end; at++) {
        Operation *operation = operation_of(code, at);
        if (operation->starts_segment) LIST_PUSH(code->segments, (Segment){.first = at});
        Segment *segment = operation->segment = &code->segments.items[code->segments.count - 1];
        operation->ptx = at;
        segment->end = at + 1;
        segment->operations[3] += (double)tensor_operations(at) / WARP_SIZE;
        if (at->type == TYPE_F32 || at->type == TYPE_F64)
            segment->operations[type_bytes(at->type) / 4] += at->operations;
        else
            segment->operations[0] += at->operations * type_bytes(at->type) / 2.;
    }
}

static void add_edge(Graph *graph, uint32_t from, const Instruction *to) {
    uint32_t index = (uint32_t)(operation_of(graph->code, to)->segment - graph->segments);
    LIST_PUSH(graph->nodes[from].successors, index);
    LIST_PUSH(graph->nodes[index].predecessors, from);
}

static void add_edges(Graph *graph, uint32_t from) {
    const Instruction *last = graph->segments[from].end - 1;
    for (uint32_t i = 0; i < target_count(last); i++) add_edge(graph, from, target(last, i));
    bool leaves = target_count(last) || last->action == DO_RETURN || last->action == DO_EXIT;
    if (from + 1 < graph->count && (!leaves || last->guard.width)) add_edge(graph, from, last + 1);
}

static const Instruction *comparison_for(const Graph *graph, const Loop *loop, Operand guard) {
    const Instruction *found = NULL;
    for (const Segment *segment = graph->segments; segment < graph->segments + graph->count;
         segment++) {
        if (!loop_holds(loop, segment)) continue;
        for (const Instruction *at = segment->first; at < segment->end; at++) {
            if (at->out[0].width != PREDICATE_WIDTH || at->out[0].offset != guard.offset) continue;
            if (found || at->input_count != 2 || strncmp(at->ptx->opcode, "setp", 4) != 0 ||
                type_is_float(at->type))
                return NULL;
            found = at;
        }
    }
    return found;
}

static void describe_loop(const Graph *graph, Loop *loop) {
    const Instruction *way_out = NULL;
    unsigned ways_out = 0;
    bool works = false;
    for (size_t i = 0; i < graph->count; i++) {
        const Segment *segment = &graph->segments[i];
        if (!loop_holds(loop, segment)) continue;
        for (const Instruction *at = segment->first; at < segment->end; at++) {
            if (at->action < DO_LOAD || at->action > DO_ATOMIC || at->space == SPACE_PARAM)
                continue;
            loop->accesses_memory = true;
            works |= at->action == DO_STORE || !has_flag(at, FLAG_STRONG);
        }
        FOR_EACH (next, graph->nodes[i].successors) {
            if (loop_holds(loop, &graph->segments[*next])) continue;
            way_out = segment->end - 1;
            ways_out++;
            loop->polls |= operation_of(graph->code, way_out)->has_loaded_guard;
        }
    }
    loop->polls &= loop->accesses_memory && !works;
    if (ways_out == 1 && way_out->guard.width)
        loop->test = comparison_for(graph, loop, way_out->guard);
}

// The body is all that leads to a back edge without passing the head. Inner loops are found first.
static void collect_loop(Graph *graph, uint32_t head, Indexes *work) {
    Loop *loop = heap_copy(&(Loop){.head = graph->segments[head].first}, sizeof *loop);
    LIST_PUSH(*work, head);
    while (work->count) {
        uint32_t at = work->items[--work->count];
        Node *node = &graph->nodes[at];
        if (node->visited_for == loop || node->state != CLOSED) continue;
        node->visited_for = loop;
        Loop **outermost = &graph->segments[at].loop;
        while (*outermost && *outermost != loop) outermost = &(*outermost)->parent;
        *outermost = loop;
        if (at != head)
            FOR_EACH (before, node->predecessors) LIST_PUSH(*work, *before);
    }
    describe_loop(graph, loop);
}

// In a depth-first walk, an edge from a node that closes sooner than its target is a back edge.
static void find_loops(Graph *graph) {
    Indexes stack = {0}, work = {0};
    LIST_PUSH(stack, 0);
    while (stack.count) {
        uint32_t at = stack.items[stack.count - 1];
        Node *node = &graph->nodes[at];
        if (node->state == UNSEEN) {
            node->state = OPEN;
            FOR_EACH (next, node->successors)
                if (graph->nodes[*next].state == UNSEEN) LIST_PUSH(stack, *next);
            continue;
        }
        stack.count--;
        if (node->state == CLOSED) continue;
        node->state = CLOSED;
        FOR_EACH (before, node->predecessors)
            if (graph->nodes[*before].state == CLOSED) LIST_PUSH(work, *before);
        if (work.count) collect_loop(graph, at, &work);
    }
    LIST_FREE(stack);
    LIST_FREE(work);
}

void find_segments(KernelCode *code, const Function *function) {
    Graph graph = {code, .segments = code->segments.items + code->segments.count};
    cut_segments(code, function);
    graph.count = (size_t)(code->segments.items + code->segments.count - graph.segments);
    graph.nodes = heap_allocate(graph.count, sizeof(Node));
    for (uint32_t i = 0; i < graph.count; i++) add_edges(&graph, i);
    find_loops(&graph);
    for (size_t i = 0; i < graph.count; i++) {
        LIST_FREE(graph.nodes[i].successors);
        LIST_FREE(graph.nodes[i].predecessors);
    }
    free(graph.nodes);
}
