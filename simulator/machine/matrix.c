// Runs the tensor cores' instructions. Each needs the whole warp, so a path that comes to one waits
// for the other lanes for as long as they may come.
#include "machine/matrix.h"

#include "machine/executor.h"

// The guide asks for these of a tile's address and of the distance between its lines.
enum { TILE_ALIGNMENT = 32, LINE_ALIGNMENT = 16 };

ALWAYS_INLINE void permute_by(unsigned unit, const Permutation *permutation, uint8_t *restrict to,
                              const uint8_t *restrict from) {
    const size_t count = permutation->count;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) memcpy(to + i * unit, from + permutation->from[i], unit);
}

static void permute(const Permutation *permutation, uint8_t *to, const uint8_t *from) {
    if (permutation->unit == 1) permute_by(1, permutation, to, from);
    if (permutation->unit == 2) permute_by(2, permutation, to, from);
    if (permutation->unit == 4) permute_by(4, permutation, to, from);
    if (permutation->unit == 8) permute_by(8, permutation, to, from);
    if (permutation->unit == 16) permute_by(16, permutation, to, from);
}

ALWAYS_INLINE void copy_register(uint8_t *to, const uint8_t *from, unsigned width) {
    memcpy(to, from, REGISTER_BYTES);
    if (width == 8) memcpy(to + REGISTER_BYTES, from + REGISTER_BYTES, REGISTER_BYTES);
}

// Permutes the bytes of some registers, taken one after the other.
static void read_fragment(const Warp *warp, const Operand *in, unsigned count,
                          const Permutation *permutation, uint8_t *to) {
    _Alignas(32) uint8_t bytes[FRAGMENT_BYTES];
    for (size_t i = 0; i < count; i++)
        copy_register(bytes + i * in->width * WARP_SIZE, warp->registers + in[i].offset, in->width);
    permute(permutation, to, bytes);
}

static void write_fragment(Warp *warp, const Matrix *matrix, Lanes lanes,
                           const Permutation *permutation, const uint8_t *from) {
    _Alignas(32) uint8_t bytes[FRAGMENT_BYTES];
    permute(permutation, bytes, from);
    for (size_t i = 0; i < matrix->output_count; i++) {
        const Operand out = matrix->out[i];
        const uint8_t *value = bytes + i * out.width * WARP_SIZE;
        if (lanes == ALL_LANES && out.width)
            copy_register(warp->registers + out.offset, value, out.width);
        else
            blend_lanes(warp->registers + out.offset, value, out.width, lanes);
    }
}

static void announce(Warp *warp, Mixing mixing) {
    NOTIFY_FOLLOWERS(mixes, warp, &mixing);
}

static void compute(Warp *warp, const Matrix *matrix, Lanes lanes) {
    const MatrixForm *form = matrix->form;
    _Alignas(32) uint8_t tiles[TILE_COUNT][FRAGMENT_BYTES];
    announce(warp, (Mixing){matrix, matrix->in, matrix->out, matrix->input_count,
                            matrix->output_count, lanes});
    if (form->opcode.job == MATRIX_MOVE) {
        write_fragment(warp, matrix, lanes, form->permutations,
                       warp->registers + matrix->in->offset);
        return;
    }
    const Operand *in = matrix->in;
    for (Tile tile = TILE_A; tile < TILE_D; in += form->registers[tile++])
        read_fragment(warp, in, form->registers[tile], &form->permutations[tile], tiles[tile]);
    multiply_tiles(&form->opcode, tiles[TILE_A], tiles[TILE_B], tiles[TILE_C], tiles[TILE_D]);
    write_fragment(warp, matrix, lanes, &form->permutations[TILE_D], tiles[TILE_D]);
}

/** What each lane gives a load or a store. */
typedef struct {
    _Alignas(32) uint64_t addresses[WARP_SIZE];
    const int32_t *strides; // in elements; NULL for ldmatrix
} Arguments;

// The card may well run such a call. It stops only if its own accesses are misaligned.
static void check_tile(Warp *warp, Instruction *whole, const Arguments *given, Lanes lanes) {
    const MatrixForm *form = whole->matrix->form;
    const unsigned lane = first_lane(lanes),
                   size = type_bytes(form->opcode.types[form->opcode.tile]);
    const uint64_t address = given->addresses[lane];
    const int64_t stride = given->strides[lane];
    Lanes others = 0;
    FOR_LANES (other)
        others |= lane_bit[other] &
                  ones_if((given->addresses[other] != address) | (given->strides[other] != stride));
    others &= lanes;
    // Tiles with shorter lines than the guide's alignment could not lie side by side.
    const unsigned alignment =
        form->line_elements * size < TILE_ALIGNMENT ? LINE_ALIGNMENT : TILE_ALIGNMENT;
    // A stride of 0 repeats one line, which is how a bias is loaded.
    const bool overlaps =
        stride < form->line_elements && (stride || form->opcode.job == MATRIX_STORE);

    Fault fault = {.lane = lane, .address = address, .size = alignment, .offset = stride};
    if (is_local_address(address)) {
        fault.kind = FAULT_TILE_SPACE;
    } else if (others) {
        fault.kind = FAULT_TILE_DIFFERS;
        fault.lane = first_lane(others);
        fault.offset = (int64_t)(given->addresses[fault.lane] - address);
        fault.extent = lane;
    } else if (stride * size % LINE_ALIGNMENT || overlaps) {
        fault.kind = FAULT_TILE_STRIDE;
        fault.size = LINE_ALIGNMENT / size;
    } else if (address % alignment) {
        fault.kind = FAULT_TILE_ADDRESS;
    } else {
        return;
    }
    const bool is_fatal = (address | (uint64_t)stride * size) %
                          (type_bytes(form->piece_type) * form->piece_registers);
    raise_fault(warp, whole, fault, is_fatal ? LAUNCH_MISALIGNED : LAUNCH_FINE);
}

static void check_rows(Warp *warp, Instruction *whole, const Arguments *given, Lanes lanes) {
    FOR_ACTIVE (lane, whole->space ? 0 : lanes & whole->matrix->form->piece_lanes) {
        if (in_window(given->addresses[lane], SHARED_WINDOW)) continue;
        raise_fault(warp, whole, (Fault){FAULT_TILE_SPACE, .lane = lane}, LAUNCH_ILLEGAL_ADDRESS);
        return;
    }
}

VECTORISED static void access_pieces(Warp *warp, Matrix *matrix, const Arguments *given,
                                     Lanes lanes) {
    const MatrixForm *form = matrix->form;
    const int32_t size = (int32_t)type_bytes(form->opcode.types[form->opcode.tile]);
    uint64_t *restrict addresses = (void *)(warp->registers + matrix->addresses.offset);
    if (!given->strides) memcpy(addresses, given->addresses, sizeof given->addresses);
    lanes &= form->piece_lanes;
    for (unsigned i = 0; lanes && i < form->piece_count && !warp->launch->status; i++) {
        const PiecePlaces *places = &form->places[i];
        Instruction *piece = &matrix->pieces[i];
        if (given->strides)
            FOR_LANES (lane)
                addresses[lane] =
                    given->addresses[lane] + places->bytes[lane] +
                    (uint64_t)((int64_t)given->strides[lane] * (places->lines[lane] * size));
        (piece->action == DO_LOAD ? load : store)(warp, piece, lanes);
    }
}

// The warp makes the accesses as one, so they come after all that its lanes did before, and before
// all that they do next, as if between two calls of __syncwarp().
static void transfer(Warp *warp, Instruction *whole, const Collective *collective) {
    Matrix *matrix = whole->matrix;
    const MatrixForm *form = matrix->form;
    const Lanes lanes = collective->lanes;
    uint8_t *scratch = warp->registers + matrix->scratch->offset;
    Arguments given;
    given.strides = form->opcode.is_wmma ? (void *)(warp->registers + whole->in[1].offset) : NULL;
    compute_addresses(warp, whole->in[0], matrix->offset, whole->space, given.addresses);
    if (!warp->launch->forgives_addresses)
        (given.strides ? check_tile : check_rows)(warp, whole, &given, lanes);

    NOTIFY(collective, collective);
    announce(warp, (Mixing){matrix, matrix->in, matrix->scratch, matrix->input_count,
                            matrix->scratch_count, ALL_LANES});
    if (whole->action == DO_STORE)
        read_fragment(warp, matrix->in, matrix->input_count, form->permutations, scratch);
    access_pieces(warp, matrix, &given, lanes);
    if (whole->action == DO_LOAD) {
        announce(warp, (Mixing){matrix, matrix->scratch, matrix->out, matrix->scratch_count,
                                matrix->output_count, lanes});
        write_fragment(warp, matrix, lanes, form->permutations, scratch);
    }
    NOTIFY(collective, collective);
}

static bool is_beside(const Path *path, const Path *other) {
    return other->state == PATH_AT_COLLECTIVE && other->place.next == path->place.next &&
           other->place.call_hash == path->place.call_hash;
}

// Lanes that wait at a join point for those that are here will be let go, and so may come too.
static bool can_others_move(const Warp *warp) {
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        if (path->state != PATH_AT_BARRIER && path->state != PATH_AT_COLLECTIVE) return true;
        for (const JoinPoint *join = path->join; join; join = join->parent)
            if (join->arrived) return true;
    }
    return false;
}

bool try_matrix(Warp *warp, Path *path) {
    Instruction *instruction = path->place.next;
    Collective collective = {.warp = warp};
    for (Path *other = warp->paths; other < warp->paths + warp->path_count; other++) {
        if (!is_beside(path, other)) continue;
        collective.paths[collective.path_count++] = other;
        collective.lanes |= other->lanes;
    }
    if (collective.lanes != warp->live && can_others_move(warp)) return false;
    FOR_LANES (lane) collective.masks[lane] = collective.lanes;

    warp->path = path;
    warp->registers = path_registers(warp, path);
    if (collective.lanes != ALL_LANES)
        raise_fault(warp, instruction,
                    (Fault){FAULT_PARTIAL_WARP, .lane = first_lane(collective.lanes),
                            .address = collective.lanes},
                    LAUNCH_FINE);
    if (instruction->action == DO_OTHER)
        compute(warp, instruction->matrix, collective.lanes);
    else
        transfer(warp, instruction, &collective);

    for (unsigned i = 0; i < collective.path_count; i++) {
        collective.paths[i]->place.next++;
        collective.paths[i]->state = PATH_READY;
    }
    merge_paths(warp);
    return true;
}
