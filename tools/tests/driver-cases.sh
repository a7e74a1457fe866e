#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: driver-cases.sh DRYPMU TARBALL. What the command does with a kernel, and with bad ones.
set -eu
. "$(dirname "$0")/kernel-lib.sh"

expect 0 run --format json -j 1
jq -e '.passed > 100' stdout >/dev/null || die "too few cases ran"
mv stdout serial.json
run_stock
cmp serial.json stock.json || die "the report depends on -j"

expect 0 run pt/overflow/watermark --cpu skylake --log
holds stdout '^LOG pt/overflow/watermark \[skylake\]$'
site='arch/x86/events/intel/pt\.c:[0-9]+ pt_config_start'
holds stdout "^ *[0-9]+ 1 WRMSR IA32_RTIT_CTL \\{TraceEn .*BranchEn.*\\}  $site\$"
holds stdout '^ *[0-9]+ 1 ToPA PMI$'
holds stdout '^ *[0-9]+ 1 interrupt: nmi$'
mv stdout first
expect 0 run pt/overflow/watermark --cpu skylake --log
cmp first stdout || die "the log differs between runs"
expect 0 run pt/overflow/watermark --cpu skylake --log --seed 2
! cmp -s first stdout || die "the seed changes nothing"

expect 0 cpus skylake
holds stdout '^intel_pt/caps/mtc=1$'
holds stdout '^intel_pt/caps/mtc_periods=249$'
holds stdout '^intel_pt/caps/ptwrite=0$'
holds stdout '^intel_pt/format/psb_period=config:24-27$'

# Each of these cases expects something untrue. Its "about" is how the failure starts.
expect 1 run "$tests/expectations.json" --format json
jq -r '.cases[] | "\(.id) \(.about)"' "$tests/expectations.json" >expected
while read -r id text; do
	jq -r --arg id "$id" '.cases[] | select(.id == $id and .verdict == "fail") | .message' \
		stdout >message
	sed -n 2p message | grep -F 'expectations.json:' | grep -qF ": $text" ||
		die "$id does not say '$text', but $(cat message)"
done <expected

mkdir no-kernel
expect 2 run pt/psb/first-start --kernel no-kernel
holds stderr 'no-kernel is not a kernel tree.*give --kernel the top folder'

cat >stale.patch <<-EOF
	--- a/arch/x86/events/intel/pt.c
	+++ b/arch/x86/events/intel/pt.c
	@@ -1,1 +1,1 @@
	-a line that no kernel has
	+another
EOF
expect 2 run pt/psb/first-start --patch stale.patch
holds stderr 'stale.patch does not apply to Linux [0-9]'
holds stderr 'Give --kernel the tree that it was made for'
