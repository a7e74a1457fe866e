#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: check-page.sh INDEX.html...
#
# Measures pages of `drypmu review` in Chromium: wide and light, then narrow and dark. Prints lines of
#   NUMBER-OF-THE-PAGE WIDTH FAIL WHY|saw WHAT|measured
# and fails if there is a FAIL. A page need not have a timeline or a line that ran, so callers that
# expect one look for its "saw". Exits with 77 if there is no Chromium.
set -eu

[ $# -gt 0 ] || { echo "Usage: check-page.sh INDEX.html..." >&2; exit 2; }
browser=$(command -v chromium || command -v chromium-browser) ||
	{ echo "Chromium is not installed" >&2; exit 77; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cp "$(dirname "$0")/harness.html" "$scratch"
pages=0
for page; do
	pages=$((pages + 1))
	cp "$page" "$scratch/$pages.html"
done

set -- --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
	--disable-component-update --disable-sync --user-data-dir="$scratch/profile" \
	--allow-file-access-from-files
# Chromium does not start as root otherwise.
[ "$(id -u)" != 0 ] || set -- "$@" --no-sandbox
"$browser" "$@" --dump-dom "file://$scratch/harness.html#$pages" 2>"$scratch/log" |
	grep -E '^[0-9]+ [0-9]+ ' | sort >"$scratch/results"

cat "$scratch/results"
if [ "$(grep -c ' measured$' "$scratch/results")" != $((2 * pages)) ]; then
	tail "$scratch/log" >&2
	echo "Chromium did not measure every page" >&2
	exit 1
fi
! grep -q '^[0-9]* [0-9]* FAIL ' "$scratch/results"
