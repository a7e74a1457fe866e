# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh

# base_folder TARBALL|TREE: where drypmu builds it without patches, as tools/kernel/base.c has it
base_folder() {
	set -- "$(realpath "$1")"
	printf '%s/drypmu/base-%.40s-%.16s\n' "$XDG_CACHE_HOME" "${1##*/}" \
		"$(printf %s "$1" | sha256sum)"
}
