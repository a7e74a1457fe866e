#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# What driver/fit/compile makes of each kind of definition that does not fit, with gcc and clang.
set -eu

fit=$(realpath "$(dirname "$0")/../../../driver/fit/compile")
logs=errors
. "$(dirname "$0")/../lib.sh"
mkdir drypmu

cat >drypmu/kernel.h <<'END'
struct thing { int member; };
#define MEMBER(thing) ((thing)->gone)
int fits(void);
int reordered(const char *second,
	      _Bool first);
int shorter(int kept);
int unnamed(const char *, _Bool);
int longer(int old, int new);
int renamed(int other);
long returns(void);
int stale(struct thing *thing);
int by_macro(struct thing *thing);
int by_helper(int choice);
static inline int inlined(void) { return 1; }
extern const long variable;
END
cat >drypmu/shim.c <<'END'
/* A comment. */
#include "kernel.h"
#include <gone.h>

#define LONG_MACRO \
	7

int variable = 1; /* of another type */

static const struct pair {
	int one, other;
} pairs[] = {
	{ 1, LONG_MACRO },
};

#ifdef ABSENT
int reordered(void)
#else
int reordered(int first, const char *second)
#endif
{
	return first + *second;
}

int shorter(int kept,
	    int dropped)
{
	return kept;
}

int longer(int old)
{
	return old;
}

int renamed(long name)
{
	return name;
}

int returns(void)
{
	return 0;
}

int stale(struct thing *thing)
{
#ifndef ABSENT
	if (thing) {
		return thing->gone;
	}
#endif
	return 0;
}

int by_macro(struct thing *thing)
{
	return MEMBER(thing);
}

static int helper(void)
{
	return no_such_function();
}

int by_helper(int choice)
{
	return choice ? helper() : 5;
}

int inlined(void)
{
	return 2;
}

int fits(void)
{
	return pairs[0].other;
}

int unnamed(char *text, int number)
{
	return *text + number;
}
END
cat >main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include "drypmu/kernel.h"
const long variable = 9;
__attribute__((weak)) long returns(void) { return 0; }
void shim_misfit(const char *function, const char *error) { printf("%s %s", function, error); exit(0); }
int main(void) { printf("%ld", (long)(CALL)); }
END

# compile [WERROR=1]
compile() {
	env WERROR= "$@" sh "$fit" drypmu/shim.c shim.c.o "$cc" \
		-Werror=implicit-function-declaration 2>errors
}

# gives CALL PATTERN
gives() {
	"$cc" "-DCALL=$1" main.c shim.c.o -o main
	# shellcheck disable=SC2254 # a pattern
	case $(./main) in
	$2) ;;
	*) die "with $cc: $1 gives '$(./main)', not '$2'" ;;
	esac
}

for cc in gcc clang; do
	! compile WERROR=1 || die "with $cc: WERROR lets a service go"
	compile || die "with $cc: the file is not fitted"
	gives 'fits()' 7
	gives 'reordered("\3", 1)' 4
	gives 'shorter(3)' 3
	gives 'unnamed("\3", 1)' 4
	gives 'by_helper(0)' 5
	gives variable 9
	gives 'longer(1, 2)' "longer shim.c:31: conflicting types for 'longer'"
	gives 'renamed(1)' "renamed shim.c:38: *'name'*"
	gives 'returns()' 'returns shim.c:41: conflicting types*'
	gives 'stale(0)' "stale shim.c:50: *no member named 'gone'*"
	gives 'by_macro(0)' "by_macro shim.c:58: *no member named 'gone'*"
	gives 'by_helper(1)' "helper shim.c:63: *no_such_function*"
done

echo 'int broken(' >>drypmu/kernel.h
! compile || die "with $cc: an error in the kernel's header is fitted away"
