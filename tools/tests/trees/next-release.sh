#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: next-release.sh DRYPMU TARBALL. Changes of the kinds that each release brings cost at most
# the cases that reach what has changed.
set -eu
. "$(dirname "$0")/tree-lib.sh"

for file in $(cd "$stock" && grep -rlwE '(rd|wr)msrl' arch/x86 include); do
	edit "$file" 's/\b(rd|wr)msrl\b/\1msr_renamed/g'
done
# Nothing calls these.
edit include/linux/kernel.h 's/(extern void __cant_sleep\(.*)\);/\1, void *more);/'
edit include/linux/sysfs.h 's/^int sysfs_emit_at\(/long sysfs_emit_at(/'
# Every case calls this.
edit include/linux/smp.h '/^int smp_call_function_single\(/,/;/ s/int wait/bool wait/'
# Only an address filter on a file reaches this.
edit include/linux/namei.h 's/(extern int kern_path\(.*)\);/\1, int more);/'
edit kernel/events/core.c '/kern_path\(/,/;/ s/\);/, 0);/'
save_patch next

run_stock
expect 125 run --format json --patch next.patch
jq -r '.cases[] | "\(.id) \(.cpu) \(.verdict)"' stock.json >before
jq -r '.cases[] | "\(.id) \(.cpu) \(.verdict)"' stdout | diff before - | grep '^>' >changed || true
if grep -v ' error$' changed; then
	die "a verdict has changed to something other than an error"
fi
holds changed ' pt/filter/one-function '
jq -r '.cases[] | select(any(.. | objects; has("filter"))) | "> \(.id) "' \
	"$tests"/../../vectors/core/*.json >with-filters
if grep -v ' pt/' changed | grep -vFf with-filters; then
	die "a case that sets no filter has an error"
fi

expect 125 run pt/filter/ --patch next.patch
[ "$(grep -c '^ERROR ' stdout)" = 1 ] || die "one cause is not one entry"
holds stdout "the shim's kern_path\\(\\) does not fit this kernel: driver/services/[a-z_]+\\.c:[0-9]+: conflicting"
holds stdout '^  the same in [0-9]+ more cases: '
