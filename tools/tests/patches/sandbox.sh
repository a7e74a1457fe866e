#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: sandbox.sh DRYPMU TARBALL. A patched driver runs in the sandbox, unless it is told not to.
set -eu
. "$(dirname "$0")/../kernel-lib.sh"

[ "$sandbox" = yes ] || skip "bubblewrap cannot start here"
id=pt/psb/first-start

# The driver makes a folder, by the host's system call 83.
jq -n --arg bytes "$(printf %s "$PWD/trace" | od -An -v -tu1 | xargs | tr ' ' ,)" '{edits: [{
	file: "arch/x86/events/intel/pt.c", function: "pt_event_init", find: "^\\{",
	replace: ["{ static const char path[] = { \($bytes), 0 };",
		"long call = 83, made __maybe_unused = ({",
		"asm volatile(\"syscall\" : \"+a\"(call) : \"D\"(path), \"S\"(0700)",
		": \"rcx\", \"r11\", \"memory\"); call; });"]}]}' >edits.json
make_patch mkdir edits.json

expect 0 run $id --cpu skylake --patch mkdir.patch
[ ! -e trace ] || die "the runner wrote outside the sandbox"

# A limit ends a case as an error that names it.
(
	export DRYPMU_LIMITS=idle=1
	jq -n '{format: 1, cases: [{id: "pt/sandbox/long", about: "It is long, and says nothing.",
		steps: [{open: "intel_pt//u", aux_pages: 4, snapshot: true},
			{repeat: 20, steps: [{run: {cycles: 1000000000}}]}]}]}' >long.json
	expect 125 run long.json --cpu skylake --patch mkdir.patch -j 1
	holds stdout 'the sandbox was stopped at its limit of 1 s without progress'
)

real_bwrap=$(command -v bwrap)
mkdir bin
# refuse WORDS
refuse() {
	printf '#!/bin/sh\necho "bwrap: %s" >&2\nexit 1\n' "$1" >bin/bwrap
	chmod +x bin/bwrap
}
refuse 'No permissions'
PATH=$PWD/bin:$PATH
for command in "run $id --patch" "cpus skylake --patch" "review -o report"; do
	# shellcheck disable=SC2086
	expect 2 $command mkdir.patch
	holds stderr 'bubblewrap cannot start'
	holds stderr '--no-sandbox'
done

# Runs drypmu where Ubuntu's sysctl seems to have the value in sysctls/.
on_ubuntu() {
	"$real_bwrap" --dev-bind / / --ro-bind sysctls /proc/sys/kernel "$real_drypmu" "$@"
}
mkdir sysctls
real_drypmu=$drypmu
drypmu=on_ubuntu
for words in 'setting up uid map: Permission denied' \
	'loopback: Failed RTM_NEWADDR: Operation not permitted'; do
	refuse "$words"
	echo 1 >sysctls/apparmor_restrict_unprivileged_userns
	expect 2 run $id --patch mkdir.patch
	holds stderr "bwrap: $words"
	holds stderr '^  apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict$'
	holds stderr '^  sysctl -w kernel.apparmor_restrict_unprivileged_userns=0$'
	echo 0 >sysctls/apparmor_restrict_unprivileged_userns
	expect 2 run $id --patch mkdir.patch
	holds stderr "bwrap: $words"
	! grep -qi apparmor stderr || die "AppArmor is blamed for a rule that is off"
done
drypmu=$real_drypmu

expect 0 run $id --cpu skylake --patch mkdir.patch --no-sandbox
[ -d trace ] || die "the patch does nothing even without the sandbox"
