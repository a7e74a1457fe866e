#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: browser.sh WRITE-SAMPLES. The sample pages hold up in Chromium, and a spoilt one does not.
set -eu

write_samples=$(realpath "$1")
here=$(realpath "$(dirname "$0")")
logs=results
. "$(dirname "$0")/../lib.sh"

# both PAGE TEXT...: wide and narrow
both() {
	page=$1
	shift
	for text; do
		[ "$(grep -c "^$page [0-9]* $text" results)" = 2 ] || die "page $page lacks: $text"
	done
}

"$write_samples"
spoilers='<style>.ran, .not-run { background: #888; --sign: "+" } .write { stroke: none !important }'
spoilers="$spoilers"' body { background: url(x.png) }</style><p>x<img width=2000 onerror="">\&#x202e;'
sed -e '/Content-Security-Policy/d' -e "s|<body>|&$spoilers|" series.html >spoilt.html

# Starting Chromium is most of the cost, so one run takes all three.
status=0
"$here/check-page.sh" series.html hostile.html spoilt.html >results || status=$?
[ "$status" != 77 ] || exit 77
[ "$status" = 1 ] || die "exit status $status"
both 1 measured 'saw a timeline'
both 1 'saw ran lines' 'saw not-run lines' 'saw not-compiled lines' 'saw write marks' \
	'saw read marks' 'saw interrupt marks' 'saw fill marks' 'saw failed marks'
both 2 measured 'saw markup as text'
! grep -q '^[12] [0-9]* FAIL' results || die "a sample page is at fault"
both 3 'FAIL the verdict does not come first' 'FAIL a foreign element: img' \
	'FAIL a foreign attribute: onerror' 'FAIL a hidden character' 'FAIL it asks for a resource' \
	'FAIL scripts may run' 'FAIL it scrolls sideways' 'FAIL .* one colour' 'FAIL .* one sign' \
	'FAIL a mark of a timeline is not drawn' 'FAIL too little contrast'
