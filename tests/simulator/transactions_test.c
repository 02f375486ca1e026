// The quick ways of counting sectors and wavefronts equal their definitions, on seeded accesses.
#include "harness.h"
#include "machine/executor.h"
#include "observers/counts/counts.h"

static Instruction ordinary;

static Access random_access(uint32_t size) {
    static const uint32_t spans[] = {2, 32, 64, 300, 100000};
    Access access = {.instruction = &ordinary,
                     .size = size,
                     .lanes = random_below(2) ? ALL_LANES : (Lanes)random_bits() | 1 << 7};
    uint32_t start = random_below(100), stride = random_below(35),
             span = spans[random_below(COUNT_OF(spans))];
    bool is_regular = random_below(2);
    FOR_LANES (lane)
        access.offsets[lane] = size * (start + (is_regular ? lane * stride : random_below(span)));
    summarise_access(&access);
    return access;
}

static bool is_first_to_touch(const Access *access, unsigned lane, uint32_t skew, uint32_t unit) {
    FOR_ACTIVE (other, access->lanes & (lane_bit[lane] - 1))
        if ((access->offsets[other] + skew) / unit == (access->offsets[lane] + skew) / unit)
            return false;
    return true;
}

static void sectors_are_the_distinct_32_bytes(void **state) {
    (void)state;
    for (int round = 0; round < 50000; round++) {
        Access access = random_access(1U << random_below(5));
        Allocation allocation = {.address = UINT64_C(16) *
                                            random_below(2)}; // as registered memory may start
        access.allocation = &allocation;
        unsigned expected = 0;
        FOR_ACTIVE (lane, access.lanes)
            expected +=
                is_first_to_touch(&access, lane, (uint32_t)allocation.address, SECTOR_BYTES);
        assert_int_equal(count_sectors(&access), expected);
    }
}

static void wavefronts_are_the_most_words_in_a_bank(void **state) {
    (void)state;
    for (int round = 0; round < 50000; round++) {
        Access access = random_access(1U << random_below(3));
        unsigned words[BANK_COUNT] = {0}, expected = 0;
        FOR_ACTIVE (lane, access.lanes)
            words[access.offsets[lane] / 4 % BANK_COUNT] += is_first_to_touch(&access, lane, 0, 4);
        for (unsigned bank = 0; bank < BANK_COUNT; bank++) expected = MAX(expected, words[bank]);
        assert_int_equal(count_wavefronts(&access), expected);
    }
}

static void neighbouring_lanes_have_no_conflict_at_any_width(void **state) {
    (void)state;
    for (uint32_t size = 1; size <= 16; size *= 2) {
        Access access = {.instruction = &ordinary,
                         .size = size,
                         .lanes = ALL_LANES,
                         .writes = true,
                         .high = WARP_SIZE * size};
        FOR_LANES (lane) access.offsets[lane] = lane * size;
        assert_int_equal(fewest_wavefronts(&access), MAX(size / 4, 1));
        assert_int_equal(count_wavefronts(&access), fewest_wavefronts(&access));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbouring_lanes_have_no_conflict_at_any_width),
        cmocka_unit_test(sectors_are_the_distinct_32_bytes),
        cmocka_unit_test(wavefronts_are_the_most_words_in_a_bank)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
