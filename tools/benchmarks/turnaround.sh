#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: turnaround.sh DRYPMU TARBALL MEASURE. From saving pt.c to a verdict, and the whole suite
# with nothing changed, beside QEMU booting Debian's cloud kernel until it finds no root.
set -eu
# shellcheck source=tools/benchmarks/benchmark-lib.sh
. "$(dirname "$0")/benchmark-lib.sh"

if ! qemu=$(command -v qemu-system-x86_64); then
	echo "SKIP: there is no QEMU; tools/setup --benchmarks installs it"
	exit 77
fi
# Not installed, or it would be in the host's boot menu.
apt-get download -qq "$(apt-cache depends linux-image-cloud-amd64 | sed -n 's/^ *Depends: //p')"
dpkg-deb --fsys-tarfile linux-image-*.deb | tar -x ./boot
image=$(echo boot/vmlinuz-*)

boot() {
	"$measure" console "$qemu" -accel tcg -m 512 -nographic -no-reboot -kernel "$image" \
		-append 'console=ttyS0 panic=-1'
	holds console 'Unable to mount root'
}

# A whole tree, since finding what has changed in it is part of the time.
mkdir linux
tar -xf "$DRYPMU_KERNEL" -C linux --strip-components=1
export XDG_CACHE_HOME="$scratch/cache" DRYPMU_KERNEL="$scratch/linux"
expect 0 run pt/psb/

edits=0
edit_and_run() {
	echo "int edit_$((edits += 1));" >>linux/arch/x86/events/intel/pt.c
	timed run pt --format json
}

# report WHAT
report() {
	awk -v what="$1" -v cases="$(jq '.cases | length' stdout)" '{
		printf "%s: %d cases in %.2f s, %.2f times the %.2f s of the boot\n",
			what, cases, $1, $1 / $3, $3
	}' figures
}

echo "QEMU boots $image"
median_pair boot edit_and_run >figures
report "from saving pt.c to the verdict of drypmu run pt"
median_pair boot timed run --format json >figures
report "the default suite"
