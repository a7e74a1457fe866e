#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: sandbox.sh DRYPMU TARBALL. A patched driver runs in the sandbox, unless it is told not to.
set -eu
# shellcheck source=tools/tests/kernel-lib.sh
. "$(dirname "$0")/../kernel-lib.sh"

if [ "$sandbox" = no ]; then
	echo "SKIP: bubblewrap cannot start here"
	exit 77
fi
id=pt/psb/first-start

# The driver makes a folder, by the host's system call 83.
jq -n --arg bytes "$(printf %s "$PWD/trace" | od -An -v -tu1 | xargs | tr ' ' ,)" '{edits: [{
	file: "arch/x86/events/intel/pt.c", function: "pt_event_init", find: "^\\{",
	replace: ["{ static const char path[] = { \($bytes), 0 };",
		"long call = 83, made __maybe_unused = ({",
		"asm volatile(\"syscall\" : \"+a\"(call) : \"D\"(path), \"S\"(0700)",
		": \"rcx\", \"r11\", \"memory\"); call; });"]}]}' >edits.json
"$tests/make-patch.sh" "$DRYPMU_KERNEL" edits.json >mkdir.patch

expect 0 run $id --cpu skylake --patch mkdir.patch
[ ! -e trace ] || die "the runner wrote outside the sandbox"

mkdir bin
printf '#!/bin/sh\necho "bwrap: No permissions" >&2\nexit 1\n' >bin/bwrap
chmod +x bin/bwrap
PATH=$PWD/bin:$PATH
for command in "run $id --patch" "cpus skylake --patch" "review -o report"; do
	# shellcheck disable=SC2086
	expect 2 $command mkdir.patch
	holds stderr 'bubblewrap cannot start'
	holds stderr '--no-sandbox'
done

expect 0 run $id --cpu skylake --patch mkdir.patch --no-sandbox
[ -d trace ] || die "the patch does nothing even without the sandbox"
