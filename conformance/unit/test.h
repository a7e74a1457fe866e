/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Check tests that register themselves before main(), so that none can be left off a list. Each
 * program links main.c. A test has a minute, and CK_RUN_CASE picks one by its name.
 */
#ifndef DRYPMU_CONFORMANCE_UNIT_TEST_H
#define DRYPMU_CONFORMANCE_UNIT_TEST_H

#include <check.h>

/* Each of these is followed by the body of the test, which has the index of a loop in _i. */
#define TEST(name) TEST_RANGE(name, 0, 1)
#define TEST_EACH(name, array) TEST_RANGE(name, 0, sizeof(array) / sizeof((array)[0]))
/* From @first up to, but without, @end. */
#define TEST_RANGE(name, first, end) TEST_ADDED_BY(name, test_add(&name##_test, first, end, 0))
/* It passes only by exiting with @status. */
#define TEST_EXIT(name, status) TEST_ADDED_BY(name, test_add(&name##_test, 0, 1, status))

/* A whole test, which calls @check with the address of each element of @array. */
#define TEST_TABLE(name, array, check) \
	TEST_EACH(name, array)         \
	{                              \
		check(&(array)[_i]);   \
	}                              \
	_Static_assert(1, "this takes the semicolon")

#define TEST_ADDED_BY(name, call)                                                    \
	static void name##_body(int _i);                                             \
	static const TTest name##_test = { #name, name##_body, __FILE__, __LINE__ }; \
	static void __attribute__((constructor)) name##_add(void)                    \
	{                                                                            \
		call;                                                                \
	}                                                                            \
	static void name##_body(int _i __attribute__((unused)))

void test_add(const TTest *test, int first, int end, int exit_status);

/* At most one in a program. It runs around each test, in that test's process. Either may be NULL.
 */
#define TEST_FIXTURE(set_up, tear_down) \
	const struct test_fixture test_fixture = { set_up, tear_down }

struct test_fixture {
	SFun set_up, tear_down;
};

#endif
