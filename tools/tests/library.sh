#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: library.sh MESON BUILD-FOLDER DECODER. The examples build against the installed libdrypmu.
# That of PT builds in a project that has drypmu as a subproject too; libipt decodes what it prints.
set -eu

top=$(realpath "$(dirname "$0")/../..")
meson=$1 build=$(realpath "$2") decoder=$(realpath "$3")
. "$(dirname "$0")/lib.sh"

# dec %ecx; jnz .-2; wrmsr
printf '\377\311\165\374\017\060' >code

traces_the_loop() {
	"$1" >trace
	"$decoder" trace 6 94 3 0 30 0 0 code 0x1000 >decoded
	[ "$(grep -cx 'taken 0*1002 0*1000' decoded)" = 99 ]
	# The WRMSR that ends a trace is not part of it.
	grep -x 'instructions 200' decoded
}

[ "$(wc -l <"$top/examples/embed-pt.c")" -lt 60 ]

"$meson" install -C "$build" --no-rebuild --quiet --destdir "$scratch/staged"
PKG_CONFIG_PATH=$(dirname "$(find "$scratch/staged" -name libdrypmu.pc)")
flags=$(PKG_CONFIG_PATH=$PKG_CONFIG_PATH PKG_CONFIG_SYSROOT_DIR=$scratch/staged \
	PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1 \
	pkg-config --cflags --libs libdrypmu)
# shellcheck disable=SC2086 # flags
cc -Wall -Wextra -Werror "$(find staged -name embed-pt.c)" $flags -o installed
traces_the_loop ./installed

# The 100th instruction overflows the counter, and PEBS records the one after it.
# shellcheck disable=SC2086 # flags
cc -Wall -Wextra -Werror "$(find staged -name embed-pebs.c)" $flags -o sampler
./sampler >samples
diff - samples <<-EOF
	sample at 0x1002, last branch 0x1004 -> 0x1000
	sample at 0x1000, last branch 0x1004 -> 0x1000
EOF

for header in pt/pt bts/bts ibs/ibs arc/pct counters/counters lbr/lbr pebs/pebs; do
	# shellcheck disable=SC2086 # flags
	echo "#include <models/$header.h>" | cc -Wall -Wextra -Werror -fsyntax-only -x c - ${flags%%-L*}
done

mkdir -p emulator/subprojects
ln -s "$top" emulator/subprojects/drypmu
cp "$top/examples/embed-pt.c" emulator
cat >emulator/meson.build <<-EOF
	project('emulator', 'c')
	executable('emulator', 'embed-pt.c', dependencies: dependency('libdrypmu', fallback: 'drypmu'))
EOF
# With none of the libraries that the rest of drypmu needs.
PKG_CONFIG_LIBDIR=/nonexistent "$meson" setup emulator/build emulator
ninja -C emulator/build --quiet
traces_the_loop emulator/build/emulator
