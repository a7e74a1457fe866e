#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: files.sh DRYPMU TARBALL SUBJECT. -o replaces no file that perf would keep.
set -eu
. "$(dirname "$0")/record-lib.sh"

is_recording() {
	same "the start of $1" "$(head -c 8 "$1")" PERFILE2
}

echo mine >blocked
mkdir -p blocked.old/inside
expect 2 record -o blocked touch ran
holds stderr 'cannot write blocked: a folder has its name with .old'
[ ! -e ran ] || die "the program has run"
# The same, once it is too late to refuse.
rm -r blocked.old
expect 125 record -o blocked mkdir -p blocked.old/inside
same "the earlier file" "$(cat blocked)" mine
is_recording "$(sed -n 's/.*cannot move blocked to blocked.old: .*; the recording is //p' stderr)"

: >empty
echo mine >empty.old
expect 0 record -o empty true
is_recording empty
same "the backup of an empty file" "$(cat empty.old)" mine

echo mine >target
echo older >target.old
ln -s target link
expect 0 record -o link true
is_recording link
same "files behind a link" "$(cat link.old target target.old | xargs)" "mine mine older"
ln -sf target.old target
expect 2 record -o target true
holds stderr 'it is a link to the .old file'

mkdir folder
ln -s new folder/dangling
expect 0 record -o folder/dangling ls -A folder
same "what the program sees" "$(cat stdout)" dangling
is_recording folder/new

expect 2 record -o stdout echo lost
holds stderr "cannot write stdout: the program's output goes there"
