#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: commands.sh DRYPMU TARBALL MESON BUILD-FOLDER. Runs the sh blocks of the README and the
# manual from an installation, as a user would who has the files that they name.
set -eu
here=$(dirname "$(realpath "$0")")
. "$here/../kernel-lib.sh"
top=${here%/tools/*}

"$3" install -C "$4" --no-rebuild --quiet --destdir "$scratch/staged"
export HOME="$scratch/home" FULL_DRYPMU="$drypmu" PKG_CONFIG_SYSROOT_DIR="$scratch/staged" \
	PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
package_folder=$(dirname "$(find "$scratch/staged" -name libdrypmu.pc)")

mkdir -p home/src bin build/tools
ln -s "$DRYPMU_KERNEL" home/src/linux
ln -s "$here/narrowed.sh" bin/drypmu
ln -s "$here/narrowed.sh" build/tools/drypmu
ln -s "$top/tools" "$top/examples" .
"$top/tools/example-patch" >my.patch
for name in my-change.patch series.mbx; do
	cp my.patch $name
done
gzip <my.patch >thread.mbox.gz
cp "$top/tools/tests/fuzz/seeds/cpuid.txt" mine.txt
seq 100000 >big-file

skipped=$(grep -v '^#' "$here/skipped" | paste -s -d '|')
# Only Debian 12 has this kernel.
[ -e /usr/src/linux-source-6.1.tar.xz ] || skipped="$skipped|linux-source-6[.]1[.]tar"

# Each block is a script of its own, less the lines that cannot run here.
awk -v skipped="$skipped" '
	/^```/ { script = $0 == "```sh" ? sprintf("block-%02d.sh", ++blocks) : ""; next }
	script && $0 !~ skipped { print >script }' "$top/README.md" "$top"/docs/*.md
[ "$(cat block-*.sh | grep -c 'drypmu ')" -ge 20 ] || die "too few commands were found"

for block in block-*.sh; do
	settings=PKG_CONFIG_SYSROOT_DIR=
	! grep -q pkg-config "$block" || settings=PKG_CONFIG_PATH=$package_folder
	env "$settings" PATH="$scratch/bin:$PATH" sh -ex "$block" >stdout 2>stderr ||
		die "this does not work: $(cat "$block")"
done

# What they were to leave behind.
for file in report/index.html all.xml all.info all/index.html perf.data loop.pt vector.json; do
	[ -s $file ] || die "there is no $file"
done
# The tutorial has the last review, in which its own vector catches the bug.
holds report/report.txt 'FAIL pt/mine/one-psb'
