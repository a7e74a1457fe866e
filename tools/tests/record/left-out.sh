#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: left-out.sh MESON CHECKOUT. With valgrind's pkg-config file and without its libraries, the
# rest of drypmu is still set up.
set -eu

meson=$1
top=$2
logs=output
. "$(dirname "$0")/../lib.sh"

cat >valgrind.pc <<END
libdir=$scratch
valt_load_address=0x58000000
Name: Valgrind
Description: A stand-in
Version: 3.26.0
Libs: -L\${libdir}/valgrind -lcoregrind-amd64-linux -lvex-amd64-linux
END
export PKG_CONFIG_PATH="$scratch${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"

"$meson" setup build "$top" >output 2>&1 || die "Meson stops"
grep -q 'valgrind-tools-devel' output || die "Meson does not say what is missing"
"$meson" introspect --targets --tests build | jq -r '.targets[].name, .tests[].name' >names
grep -qx drypmu names || die "drypmu is not built"
! grep -E '^(drypmu-tracer|record calls)' names || die "the tracer is built or tested"

! "$meson" setup --reconfigure -Drecord=enabled build "$top" >output 2>&1 ||
	die "-Drecord=enabled goes on without the tracer"
grep -q 'ERROR.*coregrind' output || die "Meson stops for another reason"
