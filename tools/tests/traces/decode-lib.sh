# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Reads what --save-trace wrote, with $decoder and by trace.json alone.

# decode FOLDER FILE [PIECE]: into the file decoded. PIECE is a part of FILE, to take in its place.
decode() {
	words=$(jq -er --arg folder "$1" --arg file "$2" '
		(.traces[] | select(.file == $file)) as $trace |
		[(.cpu | .family, .model, .stepping), $trace.mtc_freq,
		 (.cpu | .nom_freq, .cpuid_0x15_eax, .cpuid_0x15_ebx),
		 $folder + "/" + .code.file, .code.addresses[]] | join(" ")' "$1/trace.json") ||
		die "$1/trace.json does not list $2"
	# shellcheck disable=SC2086
	"${decoder:?}" "${3:-$1/$2}" $words >decoded || die "$1/$2 does not decode"
}

# total WHAT
total() {
	sed -n "s/^$1 //p" decoded
}

# finds WHAT LEAST [MOST]
finds() {
	found=$(total "$1")
	if ! { [ "$found" -ge "$2" ] && [ "$found" -le "${3:-$2}" ]; }; then
		die "the decoder finds $found $1, not $2${3:+ to $3}"
	fi
}

# lasts FOLDER MICROSECONDS: within 2%. The TSC ticks nom_freq times in 10 ns.
lasts() {
	ticks=$(($2 * $(jq .cpu.nom_freq "$1/trace.json")))
	finds ticks $((98 * ticks)) $((102 * ticks))
}

# says FOLDER JQ-CONDITION
says() {
	jq -e "$2" "$1/trace.json" >/dev/null || die "$1/trace.json does not meet: $2"
}

# user_branches FILE: the BTS records that lie within user space, as the decoder prints them.
user_branches() {
	od -An -v -w24 -tx8 "$1" |
		awk '$1 ~ /^0000/ && $2 ~ /^0000/ && $1 !~ /^0+$/ { print $1, $2 }'
}
