#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: formats.sh DRYPMU. Other people's parsers read back the text of a failure as it was.
set -eu
. "$(dirname "$0")/../usage-lib.sh"

# A failure names its file, so that is a way in for any text but a slash.
text='<script>]]> <!-- &amp; "a" \n Zoë'
file=$text$(printf '\033\377').json
cat >"$file" <<'EOF'
{ "format": 1, "cases": [
  { "id": "pt/mine/fails", "about": "It expects a fault that does not come.", "rules": ["PT-GP-08"],
    "cpus": {"has": ["pt"]},
    "steps": [ {"wrmsr": "IA32_RTIT_CTL", "value": {"User": 1}, "expect": "#GP"} ] } ] }
EOF

expect 1 run "$file" --cpu skylake --format junit
xmllint --xpath 'string(//failure)' stdout | grep -qF "$text" || die "XML loses the text"
[ "$(xmllint --xpath 'count(//*)' stdout)" = 4 ] || die "the text adds elements"

expect 1 run "$file" --cpu skylake --format json
jq -e --arg text "$text" '.cases[0].message | contains($text + "\u001b\ufffd")' stdout >/dev/null ||
	die "JSON loses the text"
