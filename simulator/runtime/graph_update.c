// Changes to an executable graph, which reach only its later launches. To update one from a graph,
// the two are paired as a card pairs them: the nodes that nothing follows in the order in which
// they were added, and from those back, each node's dependencies in the order of their edges.
#include "runtime/graph.h"

typedef struct {
    GraphNode *old, *new;
} Pair;

typedef struct {
    LIST(Pair) pairs;
    uint64_t mark; // of nodes that are paired, whose `scratch` then has the index of the pair
    cudaGraphExecUpdateResultInfo result;
    const char *cause;
} Pairing;

// What a card does not let an executable's node change, or NULL.
static const char *forbidden_change(const NodeWork *old, const NodeWork *new) {
    const Transfer *a = &old->task.transfer, *b = &new->task.transfer;
    if (old->task.kind == OP_COPY && old->copy.kind != new->copy.kind) return "the kind of a copy";
    if (old->task.kind != OP_COPY && old->task.kind != OP_FILL) return NULL;
    const bool are_flat = a->height * a->depth == 1 && b->height * b->depth == 1;
    if (are_flat || (a->width == b->width && a->height == b->height && a->depth == b->depth))
        return NULL;
    return "the shape of a copy or fill of several rows";
}

static bool fail(Pairing *pairing, enum cudaGraphExecUpdateResult result, GraphNode *node,
                 const char *cause) {
    pairing->result.result = result;
    pairing->result.errorNode = node;
    pairing->cause = cause;
    return false;
}

// Returns whether the two are, or may become, a pair.
static bool pair_up(Pairing *pairing, GraphNode *old, GraphNode *new) {
    if (new->mark == pairing->mark)
        return old->mark == pairing->mark && old->scratch == new->scratch;
    if (old->mark == pairing->mark) return false;
    old->mark = new->mark = pairing->mark;
    old->scratch = new->scratch = pairing->pairs.count;
    LIST_PUSH(pairing->pairs, (Pair){old, new});
    return true;
}

static bool pair_ends(Pairing *pairing, cudaGraph_t old, cudaGraph_t new) {
    if (old->nodes.count != new->nodes.count)
        return fail(pairing, cudaGraphExecUpdateErrorTopologyChanged, NULL, "the number of nodes");
    size_t left = old->nodes.count;
    for (size_t i = new->nodes.count; i--;) {
        GraphNode *node = new->nodes.items[i];
        if (node->before.count) continue;
        while (left && old->nodes.items[left - 1]->before.count) left--;
        if (!left) return fail(pairing, cudaGraphExecUpdateErrorTopologyChanged, node, "the edges");
        pair_up(pairing, old->nodes.items[--left], node);
    }
    return true;
}

static bool check_pair(Pairing *pairing, Pair pair) {
    const NodeWork *old = &pair.old->work, *new = &pair.new->work;
    if (old->type != new->type)
        return fail(pairing, cudaGraphExecUpdateErrorNodeTypeChanged, pair.new,
                    "the type of a node");
    if (pair.old->after.count != pair.new->after.count)
        return fail(pairing, cudaGraphExecUpdateErrorTopologyChanged, pair.new, "the edges");
    if (old->hints.is_cooperative != new->hints.is_cooperative)
        return fail(pairing, cudaGraphExecUpdateErrorAttributesChanged, pair.new,
                    "whether a launch is cooperative");
    if (forbidden_change(old, new))
        return fail(pairing, cudaGraphExecUpdateErrorParametersChanged, pair.new,
                    forbidden_change(old, new));
    if (old->child && !pair_ends(pairing, old->child, new->child)) return false;
    for (size_t i = 0; i < pair.new->after.count; i++) {
        if (pair_up(pairing, pair.old->after.items[i], pair.new->after.items[i])) continue;
        pairing->result.errorFromNode = pair.new->after.items[i];
        return fail(pairing, cudaGraphExecUpdateErrorTopologyChanged, pair.new, "the edges");
    }
    return true;
}

// Changes all, or else nothing, and returns what it cannot. Children keep their own nodes, which
// steps point to.
static const char *update(cudaGraph_t old, cudaGraph_t new, cudaGraphExecUpdateResultInfo *result) {
    Pairing pairing = {.mark = graph_new_mark()};
    bool fits = pair_ends(&pairing, old, new);
    for (size_t i = 0; fits && i < pairing.pairs.count; i++)
        fits = check_pair(&pairing, pairing.pairs.items[i]);
    FOR_EACH (node, new->nodes) // one in a cycle may never be reached
        if (fits && (*node)->mark != pairing.mark)
            fits = fail(&pairing, cudaGraphExecUpdateErrorTopologyChanged, *node, "the edges");
    FOR_EACH (pair, pairing.pairs)
        if (fits && !pair->old->work.child) node_set_work(pair->old, work_copy(&pair->new->work));
    LIST_FREE(pairing.pairs);
    *result = pairing.result;
    return pairing.cause;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t hGraphExec, cudaGraph_t hGraph,
                                cudaGraphExecUpdateResultInfo *resultInfo) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(resultInfo);
    *resultInfo = (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateError};
    TRY(require_handle(hGraphExec, HANDLE_EXECUTABLE));
    TRY(require_handle(hGraph, HANDLE_GRAPH));
    hGraphExec->refused_change = update(hGraphExec->graph, hGraph, resultInfo);
    if (!hGraphExec->refused_change) return cudaSuccess;
    hGraphExec->update_site = host_site_here();
    return answer_with(cudaErrorGraphExecUpdateFailure); // a program may only be trying
}

void check_latest_update(cudaGraphExec_t executable) {
    if (!executable->refused_change) return;
    Finding *finding =
        finding_start("api-error", SEVERITY_WARNING, (uintptr_t)executable->update_site);
    if (!finding) return;
    finding_title(finding, "cudaGraphExecUpdate fails with cudaErrorGraphExecUpdateFailure");
    finding_at(finding, host_line(executable->update_site), "cannot change %s",
               executable->refused_change);
    finding_at(finding, host_line(host_site_here()), "launches the graph as it was before");
    finding_advise(
        finding, 16,
        "When an update fails, destroy the executable graph and instantiate the new one.");
    finding_publish(finding);
}

cudaError_t executable_find(cudaGraphExec_t executable, cudaGraphNode_t original,
                            GraphNode **node) {
    TRY(require_handle(executable, HANDLE_EXECUTABLE));
    if (!handle_is(original, HANDLE_NODE))
        return refuse_with(
            (Refusal){cudaErrorInvalidValue,
                      "Keep the graph for as long as you change its executable's nodes.",
                      .lesson = 16},
            "is given a node that was never created, or whose graph is destroyed");
    *node = pointer_from(map_get(&executable->nodes, original->id));
    return *node
               ? cudaSuccess
               : refuse_value("is given a node that was not in the graph when it was instantiated");
}

cudaError_t executable_set_work(GraphNode *node, NodeWork work) {
    const char *change = forbidden_change(&node->work, &work);
    SPEND(card->graph_build_seconds);
    if (!change && !work.child) {
        node_set_work(node, work);
        return cudaSuccess;
    }
    const cudaError_t error = change ? cudaErrorInvalidValue : cudaErrorGraphExecUpdateFailure;
    if (!change) change = update(node->work.child, work.child, &(cudaGraphExecUpdateResultInfo){0});
    work_free(&work);
    return change ? refuse_graph(error, "cannot change %s", change) : cudaSuccess;
}

static cudaError_t find_to_enable(cudaGraphExec_t executable, cudaGraphNode_t original,
                                  GraphNode **node) {
    TRY(executable_find(executable, original, node));
    if (original->work.type <= cudaGraphNodeTypeMemset) return cudaSuccess;
    return refuse_value("is given %s, and only kernel, memcpy and memset nodes can be disabled",
                        node_type_name(original->work.type));
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t hGraphExec, cudaGraphNode_t hNode,
                                    unsigned isEnabled) {
    NEEDS_CONTEXT;
    TRY(find_to_enable(hGraphExec, hNode, &hNode));
    hNode->is_disabled = !isEnabled;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t hGraphExec, cudaGraphNode_t hNode,
                                    unsigned *isEnabled) {
    NEEDS_CONTEXT;
    TRY(find_to_enable(hGraphExec, hNode, &hNode));
    REQUIRE_POINTER(isEnabled);
    *isEnabled = !hNode->is_disabled;
    return cudaSuccess;
}
