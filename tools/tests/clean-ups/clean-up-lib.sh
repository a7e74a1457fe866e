# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced with the arguments DRYPMU TARBALL NAME... Makes clean-ups.patch from each NAME.json.

here=$(dirname "$(realpath "$0")")
. "$here/../kernel-lib.sh"

shift 2
for name; do
	shift
	set -- "$@" "$here/$name.json"
done
make_patch clean-ups "$@"
