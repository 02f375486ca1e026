// Draws a graph in Graphviz's language. Nodes have the numbers that findings give them.
#include "runtime/graph.h"

#include <errno.h>
#include <inttypes.h>

static void print_details(FILE *file, const Task *task) {
    const Launch *launch = &task->launch;
    if (task->kind == OP_LAUNCH)
        fprintf(file, "\\n<<<(%u, %u, %u), (%u, %u, %u), %u>>>", launch->grid.x, launch->grid.y,
                launch->grid.z, launch->block.x, launch->block.y, launch->block.z,
                launch->dynamic_shared_bytes);
    if (task->kind == OP_COPY || task->kind == OP_FILL)
        fprintf(file, "\\n%" PRIu64 " bytes", transfer_bytes(&task->transfer));
    const SourceLine line = host_line(task->site);
    if (line.file) fprintf(file, "\\nline %u", line.line);
}

// Graphs are numbered in the order in which they are drawn, each parent before its children.
static void print_graphs(FILE *file, cudaGraph_t top, bool is_detailed) {
    LIST(cudaGraph_t) graphs = {0};
    LIST_PUSH(graphs, top);
    for (size_t number = 0; number < graphs.count; number++) {
        const NodeList nodes = graphs.items[number]->nodes;
        fprintf(file, "  subgraph cluster_%zu {\n    label=\"graph %zu\";\n", number, number);
        FOR_EACH (node, nodes) {
            const NodeWork *work = &(*node)->work;
            const bool is_kernel = work->type == cudaGraphNodeTypeKernel;
            fprintf(file, "    graph_%zu_node_%zu [shape=%s, label=\"%zu: %s", number,
                    (*node)->index, is_kernel ? "octagon" : "rectangle", (*node)->index,
                    is_kernel ? work->task.name : node_type_name(work->type));
            if (work->child) {
                fprintf(file, "\\ngraph %zu", graphs.count);
                LIST_PUSH(graphs, work->child);
            }
            if (is_detailed) print_details(file, &work->task);
            fputs("\"];\n", file);
            FOR_EACH (next, (*node)->before)
                fprintf(file, "    graph_%zu_node_%zu -> graph_%zu_node_%zu;\n", number,
                        (*node)->index, number, (*next)->index);
        }
        fputs("  }\n", file);
    }
    LIST_FREE(graphs);
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned flags) {
    NEEDS_CONTEXT;
    TRY(require_handle(graph, HANDLE_GRAPH));
    REQUIRE_POINTER(path);
    FILE *file = fopen(path, "we");
    if (file) {
        fputs("digraph dot {\n", file);
        print_graphs(file, graph, flags);
        fputs("}\n", file);
        if (fclose(file) == 0) return cudaSuccess;
    }
    return refuse_graph(cudaErrorOperatingSystem, "cannot write %s: %s", path, strerror(errno));
}
