#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: reach.sh DRYPMU TARBALL. A review says what it has not tested, and is inconclusive if that
# is all of the change.
set -eu
. "$(dirname "$0")/review-lib.sh"

make_patches comment dropped-line unused-row unreached-line unreached-removal macro removal

# review STATUS NAME...
review() {
	status=$1
	shift
	# shellcheck disable=SC2046 # names have no spaces
	expect "$status" review $(printf '%s.patch ' "$@") --only "$here/cases.json" -o report
}

printf '%s\n' '--- /dev/null' '+++ b/arch/x86/events/intel/uncore_more.c' '@@ -0,0 +1 @@' \
	'+this is not C' >elsewhere.patch
review 3 elsewhere
says stdout '^drypmu review: inconclusive; it changes nothing that drypmu builds'

review 0 comment
says stdout '^drypmu review: no new failures; the object code is unchanged'

# Beside code that is built, its Makefile counts as built; but not a line that is never compiled.
pristine=$(pristine)
makefile=arch/x86/events/intel/Makefile
{ cat "$pristine/$makefile" && echo '# A comment.'; } |
	diff -u --label a/$makefile --label b/$makefile "$pristine/$makefile" - >makefile.diff || true
cat dropped-line.patch makefile.diff >with-makefile.patch
review 0 with-makefile
says stdout '^drypmu review: no new failures; the object code is unchanged, but 1 changed line is not'
review 3 dropped-line

review 3 comment unused-row unreached-line unreached-removal
says stdout '^drypmu review: inconclusive; no new failures in patch 1; no changed code of patches 2-4 ran'
part 2
says part 'table lines not known to be used: arch/x86/events/intel/core.c:[0-9]+ '
part 3
says part 'Changed lines that ran: 0 of 1; not run: pt.c:[0-9]+ '
part 4
says part 'Removed lines that ran on the base: 0 of 1; not run: pt.c:[0-9]+ '

# A patch that applies at an offset has its lines where they end up.
awk '/^@@/ { $2 = "-1," substr($2, index($2, ",") + 1); $3 = "+1," substr($3, index($3, ",") + 1) } 1' \
	removal.patch | sed 's/^\(@@ -\)1\(,[0-9]* +\)1/\19\29/' >offset.patch
review 0 comment unused-row macro offset
says stdout '^drypmu review: no new failures in patches 1, 3-4; no changed code of patch 2 ran'
part 3
says part 'Verdict: no new failures; 1 of 1 changed line ran'
part 4
says part 'Removed lines that ran on the base: 1 of 1 '
