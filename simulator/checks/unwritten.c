// Keeps a bit for each byte of device and shared memory that says whether it has been written.
#include "checks/notes.h"

#include <sys/mman.h>
#include <unistd.h>

enum { LONGEST_PADDING = 15, LONGEST_PADDED_STRUCT = 128, SHORT_SPAN = 1024 };

// The bits of up to 64 bytes that do not cross a multiple of 64.
ALWAYS_INLINE uint64_t bits_at(const uint64_t *written, uint64_t offset, uint64_t size) {
    return written[offset / 64] >> offset % 64 & low_bits(size);
}

// Returns how many bytes changed.
ALWAYS_INLINE uint64_t mark(uint64_t *written, uint64_t offset, uint64_t end, bool is_written) {
    uint64_t changed = 0;
    for (uint64_t size; offset < end; offset += size) {
        size = MIN(end - offset, 64 - offset % 64);
        uint64_t *word = &written[offset / 64],
                 flips = (is_written ? ~*word : *word) & low_bits(size) << offset % 64;
        changed += (uint64_t)__builtin_popcountll(flips);
        *word ^= flips;
    }
    return changed;
}

// The first byte from `offset` on that is written, or is not; or `end`.
ALWAYS_INLINE uint64_t find(const uint64_t *written, uint64_t offset, uint64_t end,
                            bool is_written) {
    for (; offset < end; offset += 64 - offset % 64) {
        uint64_t matches =
            (is_written ? written[offset / 64] : ~written[offset / 64]) >> offset % 64;
        if (matches) return MIN(end, offset + (uint64_t)__builtin_ctzll(matches));
    }
    return end;
}

void unwritten_block_starts(Block *block) {
    size_t bytes = (block->shared_bytes / 64 + 1) * sizeof(uint64_t);
    if (!block->notes->written) block->notes->written = allocate(1, bytes);
    memset(block->notes->written, 0, bytes);
    size_t rows = block->shared_bytes / BANK_ROW_BYTES + 1;
    if (!block->notes->store_widths) block->notes->store_widths = allocate(1, rows);
    memset(block->notes->store_widths, 0, rows);
    const Kernel *kernel = block->launch->kernel;
    if (kernel->shared.count <= RESERVED_SHARED_SLOT) return;
    const SharedRegion *reserved =
        &kernel->shared.items[RESERVED_SHARED_SLOT]; // not the learner's to fill
    mark(block->notes->written, reserved->offset, reserved->offset + reserved->size, true);
}

// Padding comes between fields of different sizes, or fills up a struct that is loaded as a vector.
static bool may_be_padding(const Access *access, const Record *record, uint32_t offset) {
    const Instruction *instruction = access->instruction;
    unsigned widths = record ? record->store_widths
                             : access->warp->block->notes->store_widths[offset / BANK_ROW_BYTES];
    if (instruction->vector_length > 1 && widths) return true;
    return widths & (widths - 1) &&
           (access->size == 1 || has_flag(instruction, FLAG_ONE_OF_SEVERAL));
}

// A struct's padding is never written, yet is loaded with its fields. So a value that a kernel has
// partly written counts as written, and an unwritten one beside written ones may at least be
// copied.
static void check_read(const Access *access, const Record *record, const uint64_t *written) {
    const Instruction *instruction = access->instruction;
    bool is_load = instruction->action == DO_LOAD;
    uint32_t size = is_load ? type_bytes(instruction->type) : access->size;
    bool may_be_partial = !record || record->store_widths;
    for (uint32_t part = 0; part < access->size / size; part++) {
        Lanes lanes = 0, padding = 0;
        FOR_ACTIVE (lane, access->lanes) {
            uint32_t offset = access->offsets[lane];
            uint64_t bits = bits_at(written, offset + part * size, size);
            if (may_be_partial ? bits != 0 : bits == low_bits(size)) continue;
            lanes |= lane_bit[lane];
            if (may_be_padding(access, record, offset) &&
                bits_at(written, offset & ~7U, MAX(access->size, 8)))
                padding |= lane_bit[lane];
        }
        if (lanes && (is_load || instruction->mode == MODE_EXCHANGE))
            undefined_load(access, part, lanes, padding);
        else if (lanes)
            report_undefined(origin_of_read(access, lanes, 0), access->warp, first_lane(lanes),
                             access->site, NULL);
    }
}

ALWAYS_INLINE bool is_all_written(const Access *access, const uint64_t *written) {
    if (access->high - access->low <= SHORT_SPAN &&
        find(written, access->low, access->high, false) == access->high)
        return true;
    uint64_t common = UINT64_MAX;
    FOR_LANES (lane) common &= written[access->offsets[lane] / 64] >> access->offsets[lane] % 64;
    return !(~common & low_bits(access->size));
}

// The host can write managed memory in ways that nothing here sees, but not without the system
// giving it a page. So any page that has one counts as written.
static void mark_host_pages(const Access *access, Record *record) {
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    FOR_ACTIVE (lane, access->lanes) {
        uint64_t offset = access->offsets[lane], start = offset - offset % page;
        unsigned char is_resident = 1;
        if (bits_at(record->written, offset, access->size) == low_bits(access->size)) continue;
        if (mincore(access->data + start, 1, &is_resident) != 0 || is_resident & 1)
            record->unwritten_bytes -=
                mark(record->written, start, MIN(start + page, access->allocation->size), true);
    }
}

VECTORISED void unwritten_access(const Access *access) {
    Record *record = access->allocation ? access->allocation->record : NULL;
    uint64_t *written = record ? record->written : access->warp->block->notes->written;
    if (access->writes && access->warp->is_traced) undefined_store(access);
    if (record && !record->unwritten_bytes) return;
    if (access->reads && !is_all_written(access, written)) {
        if (record && access->allocation->kind == MEMORY_MANAGED) mark_host_pages(access, record);
        check_read(access, record, written);
    }
    if (!access->writes) return;

    // An asynchronous copy spoils what was there until it lands.
    bool is_written = !has_flag(access->instruction, FLAG_ASYNC) || access->is_landing;
    uint64_t changed = 0;
    if (access->is_dense)
        changed = mark(written, access->low, access->high, is_written);
    else
        FOR_ACTIVE (lane, access->lanes)
            changed += mark(written, access->offsets[lane], access->offsets[lane] + access->size,
                            is_written);
    const uint8_t width = (uint8_t)type_bytes(access->instruction->type);
    if (!record) {
        uint8_t *rows = access->warp->block->notes->store_widths;
        for (uint32_t row = access->low / BANK_ROW_BYTES;
             row <= (access->high - 1) / BANK_ROW_BYTES; row++)
            rows[row] |= width;
        return;
    }
    record->unwritten_bytes -= changed;
    record->store_widths |= width;
    if (!record->first_store) record->first_store = access->instruction;
    record->has_several_stores |= record->first_store != access->instruction;
    if (record->last_writer.serial != running.work->serial) record->last_writer = *running.work;
}

typedef struct {
    uint64_t count, bytes, first, first_end;
    bool is_surely_padding, may_be_padding;
} Gaps;

static Gaps find_gaps(const Record *record, uint64_t offset, uint64_t end) {
    const uint64_t size = end - offset;
    const unsigned widest_store =
        record->store_widths ? 1U << (31 - __builtin_clz(record->store_widths)) : 0;
    Gaps gaps = {.is_surely_padding = true, .may_be_padding = true};
    for (uint64_t start, stop; (start = find(record->written, offset, end, false)) < end;
         offset = stop) {
        stop = find(record->written, start, end, true);
        if (record->pitch && start % record->pitch >= record->width)
            start = round_up(start, record->pitch);
        if (start >= stop) continue;
        if (!gaps.count++) gaps.first = start, gaps.first_end = stop;
        gaps.bytes += stop - start;
        gaps.is_surely_padding &= stop - start < widest_store;
        gaps.may_be_padding &= stop - start <= LONGEST_PADDING && stop - start < start - offset &&
                               start - offset <= LONGEST_PADDED_STRUCT;
    }
    // One gap shows no pattern, unless all there is could be one struct aligned for a vector load.
    gaps.may_be_padding &= (gaps.count > 1 || size == 16) && record->has_several_stores;
    return gaps;
}

static void check_copy_back(Span from, uint64_t size) {
    Gaps gaps = find_gaps(from.allocation->record, from.offset, from.offset + size);
    if (gaps.is_surely_padding) return;
    Finding *finding =
        finding_start("uninitialised-copy", gaps.may_be_padding ? SEVERITY_WARNING : SEVERITY_ERROR,
                      (uintptr_t)running.work->site);
    if (!finding) return;
    SourceLine line = host_line(running.work->site);
    finding_title(finding, "%s copies back bytes that nothing wrote", running.work->name);
    finding_at(finding, line, "%s of these %s are unwritten, first bytes %s to %s",
               describe_number(gaps.bytes), describe_count(size, "byte"),
               describe_number(gaps.first), describe_number(gaps.first_end - 1));
    finding_last_writer(finding, from.allocation);
    finding_allocation(finding, from.allocation);
    if (gaps.may_be_padding)
        finding_note(
            finding,
            "The gaps are short and regular. If they are a struct's padding, all is well.");
    finding_advise(finding, 3,
                   "Check that the grid covers every element: round the number of blocks up, and "
                   "match x to columns. Or copy back only what was written.");
    finding_hold(finding, raced_at(line));
}

void unwritten_transfer(Span to, Span from, uint64_t size) {
    Record *target = to.allocation ? record_of(to.allocation) : NULL;
    const Record *source = from.allocation ? record_of(from.allocation) : NULL;
    bool has_gaps = source && source->unwritten_bytes && from.allocation->kind == MEMORY_DEVICE;
    if (!target || !target->written || to.allocation->kind == MEMORY_MANAGED) {
        if (has_gaps) check_copy_back(from, size);
        return;
    }
    target->unwritten_bytes -= mark(target->written, to.offset, to.offset + size, true);
    target->last_writer = *running.work;
    target->last_write_size = size;
    if (!has_gaps) return;

    // A copy within the device carries its gaps along.
    target->store_widths |= source->store_widths;
    const uint64_t end = from.offset + size, shift = to.offset - from.offset;
    for (uint64_t start, stop = from.offset;
         (start = find(source->written, stop, end, false)) < end;) {
        stop = find(source->written, start, end, true);
        target->unwritten_bytes += mark(target->written, start + shift, stop + shift, false);
    }
}
