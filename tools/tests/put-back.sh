#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: put-back.sh DRYPMU TARBALL BUG. The suite catches that bug of vectors/bugs/, and says so in
# a message that is fit to send to its author. put-back.json has what the message must hold.
set -eu
. "$(dirname "$0")/kernel-lib.sh"

bug=$3
expected() {
	jq -er --arg bug "$bug" ".[\$bug].$1" "$tests/put-back.json"
}
id=$(expected case)

make_bug_patch "$bug"
rule=$(jq -er .caught_by.rule "$bug.json")
expect 1 run "$id" --patch "$bug.patch"
holds stdout '^[0-9]+ passed, [1-9][0-9]* failed, [0-9]+ skipped$'

sed -n "\\|^FAIL $id |,/^  rerun: /{p;/^  rerun: /q}" stdout >message
holds message "^FAIL $id \\[[a-z0-9-]+\\] cycle [0-9]+, cpu [0-3]\$"
grep -E -A 1 "^  $(expected file):[0-9]+ $(expected function): $(expected text)" message >cause ||
	die "$id does not blame $(expected function)"
holds cause "^  $rule \\([a-zA-Z ]+\\): ."
holds message "^  rerun: drypmu run $id --cpu [a-z0-9-]+ .*--log\$"

eval "expect 1 $(sed -n 's/^  rerun: drypmu //p' message)"
holds stdout "^LOG $id "
holds stdout '^0 passed, 1 failed, 0 skipped$'
sed -n '/^FAIL /,/^  rerun: /p' stdout | diff message - || die "the rerun fails differently"

expect 0 run "$id"
holds stdout '^0 known, 0 errors$'
