# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced by the tests that need a kernel, whose first arguments are a build folder's DRYPMU and a
# tarball or tree. It leaves them in an empty folder, with that kernel as the default.

tests=$(realpath "$0")
tests=${tests%/tools/*}/tools/tests # scripts in other folders use this file too
drypmu=$(realpath "$1")
make_patch=${drypmu%/*}/tests/make-patch
DRYPMU_KERNEL=$(realpath -m "$2")
export DRYPMU_KERNEL

scratch_parent=${XDG_CACHE_HOME:?must name a cache for the tests, as meson test does}
mkdir -p "$scratch_parent"
. "$tests/lib.sh"
[ -e "$DRYPMU_KERNEL" ] || skip "there is no $2; tools/setup --tests installs it"
touch stdout stderr

sandbox=yes
bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev true 2>/dev/null || sandbox=no
if [ $sandbox = no ]; then
	export REAL_DRYPMU="$drypmu"
	drypmu=$tests/patches/without-sandbox.sh
fi

# base_folder TARBALL|TREE: where drypmu builds it without patches, as tools/kernel/base.c has it
base_folder() {
	set -- "$(realpath "$1")"
	printf '%s/drypmu/base-%.40s-%.16s\n' "$XDG_CACHE_HOME" "${1##*/}" \
		"$(printf %s "$1" | sha256sum)"
}

# Prints a folder that has the kernel's perf code. Reading a tarball takes ten seconds, so drypmu's
# copy is better, if it has a fresh one.
# shellcheck disable=SC2046,SC2086 # lists
pristine() (
	set -ef
	parts='Makefile arch/arc/kernel arch/x86/events kernel/events'
	folder=$XDG_CACHE_HOME/pristine/${DRYPMU_KERNEL##*/}-$(stat -c %s-%Y "$DRYPMU_KERNEL")
	[ ! -d "$DRYPMU_KERNEL" ] || exec echo "$DRYPMU_KERNEL"
	mkdir -p "$XDG_CACHE_HOME/pristine"
	exec 9>"$folder.lock"
	flock 9
	[ ! -d "$folder" ] || exec echo "$folder"
	base=$(base_folder "$DRYPMU_KERNEL")
	rm -rf "$folder.new"
	mkdir "$folder.new"
	if [ -n "$(find "$base/tarball" -newermc "$DRYPMU_KERNEL" 2>/dev/null)" ]; then
		tar -c -C "$base/src" $parts | tar -x -C "$folder.new"
	else
		tar -x -f "$DRYPMU_KERNEL" -C "$folder.new" --strip-components=1 --wildcards \
			--no-wildcards-match-slash $(printf '*/%s ' $parts)
	fi
	mv "$folder.new" "$folder"
	echo "$folder"
)

# Makes stock.json, the default suite's report at -j 2. The first test to ask runs it for the others.
run_stock() {
	expect 0 cpus skylake
	inputs=$({
		cat "$(base_folder "$DRYPMU_KERNEL")/built" "${REAL_DRYPMU:-$drypmu}"
		find "$tests/../../vectors" -name '*.json' -exec cksum {} + | sort
	} | cksum)
	shared=$XDG_CACHE_HOME/stock-$(basename "$DRYPMU_KERNEL")
	exec 9>>"$shared.lock"
	flock 9
	if [ "$(cat "$shared.inputs" 2>/dev/null)" != "$inputs" ]; then
		rm -f "$shared.inputs"
		expect 0 run --format json -j 2 9>&-
		cp stdout "$shared.json"
		echo "$inputs" >"$shared.inputs"
	fi
	cp "$shared.json" stock.json
	exec 9>&-
}

# make_patch NAME [EDITS.json]...: makes NAME.patch, by default from edits/NAME.json. make-patch.c
# describes the edits.
make_patch() {
	patch_file=$1.patch
	[ $# -gt 1 ] || set -- "$1" "$tests/edits/$1.json"
	shift
	"$make_patch" "$(pristine)" "$@" >"$patch_file"
}

# line_in PATCH TEXT: the number, in the patched file, of each line of PATCH that has TEXT
line_in() {
	awk -v text="$2" '
		/^@@/ { line = substr($3, 2) + 0; next }
		index($0, text) { print line }
		!/^-/ { line++ }' "$1"
}

# Makes ID.patch, and ID.json with its entry, from that bug of vectors/bugs/.
make_bug_patch() {
	jq --arg id "$1" '.bugs[] | select(.id == $id)' "$tests"/../../vectors/bugs/*.json >"$1.json"
	make_patch "$1" "$1.json"
}
