/* What the unit tests share. */
#pragma once

#include "core/base/files.h"
#include "core/base/text.h"

#include <math.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Arena arena;
static Error error;

static int release(void **state)
{
    (void)state;
    arena_free(&arena);
    error_clear(&error);
    return 0;
}

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test_teardown(name, release)
#define RUN(...) \
    int main(void) \
    { \
        const struct CMUnitTest tests[] = {__VA_ARGS__}; \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }

#define assert_contains(text, part) \
    do { \
        if (!strstr(text_or(text, ""), part)) \
            fail_msg("no \"%s\" in \"%s\"", part, text_or(text, "(null)")); \
    } while (0)

#define assert_near(actual, expected, tolerance) \
    do { \
        if (!(fabs((actual) - (expected)) <= (tolerance))) \
            fail_msg("%s is %.10g, not %.10g", #actual, (double)(actual), (double)(expected)); \
    } while (0)

/* xorshift, so that a seed gives the same cases everywhere. */
static inline size_t random_below(uint64_t *seed, size_t limit)
{
    *seed ^= *seed << 13;
    *seed ^= *seed >> 7;
    *seed ^= *seed << 17;
    return (size_t)(*seed % limit);
}
