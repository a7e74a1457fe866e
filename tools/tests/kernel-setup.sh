#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Runs tools/setup, given as the argument, with nothing but stand-ins and text tools on PATH.
set -eu

setup=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
bin=$scratch/bin
mkdir "$bin"
for program in cut env grep sed uniq; do
	ln -s "$(command -v $program)" "$bin/"
done

fake() {
	{
		echo '#!/bin/sh'
		cat
	} >"$bin/$1"
	chmod +x "$bin/$1"
}

fake id <<'END'
echo "${FAKE_UID:-0}"
END
fake dpkg-query <<'END'
case " ${ABSENT:-} " in *" $4 "*) exit 1 ;; esac
case " ${REMOVED:-} " in *" $4 "*) echo config-files ;; *) echo installed ;; esac
END
fake apt-cache <<'END'
[ "$2" = "${UNKNOWN:-}" ] || echo '  Candidate: 1.0'
END
fake apt-get <<'END'
echo "apt-get $*" >>"$CALLS"
[ "$1" != "${FAILING:-}" ]
END
fake sudo <<'END'
printf 'sudo ' >>"$CALLS"
exec "$@"
END

fail() {
	echo "FAIL: $*" >&2
	cat "$scratch/output" "$scratch/calls" >&2
	exit 1
}

# run STATUS OPTION [NAME=VALUE]...
run() {
	expected=$1 option=$2 status=0
	shift 2
	: >"$scratch/calls"
	env -i PATH="$bin" CALLS="$scratch/calls" DRYPMU_OS_RELEASE="$scratch/os-release" "$@" \
		"$setup" ${option:+"$option"} >"$scratch/output" 2>&1 || status=$?
	[ "$status" = "$expected" ] || fail "status $status, not $expected, with: $option $*"
}

called() {
	[ "$(cat "$scratch/calls")" = "$(printf '%s\n' "$@")" ] || fail "expected the calls: $*"
}

said() {
	grep -qF "$1" "$scratch/output" || fail "expected the words: $1"
}

install='apt-get install -y --no-install-recommends'
echo 'ID=debian' >"$scratch/os-release"

run 0 '' FAKE_UID=1000 ABSENT=jq
called
run 0 '' ABSENT='flex jq' REMOVED=bc
called 'apt-get update' "$install flex bc"
run 0 --tests FAKE_UID=1000 ABSENT='linux-source-6.1 jq'
called 'sudo apt-get update' "sudo $install linux-source-6.1 jq"
run 0 '' ABSENT=flex FAILING=update
called 'apt-get update' "$install flex"
run 1 '' ABSENT=flex FAILING=install
run 1 '' ABSENT=linux-source-6.12 UNKNOWN=linux-source-6.12
called 'apt-get update'
said bookworm-security
run 2 --nonsense
said Usage

rm "$bin/sudo"
run 1 '' FAKE_UID=1000 ABSENT=flex
called
said 'as root to install: flex'

printf 'ID=ubuntu\nID_LIKE=debian\n' >"$scratch/os-release"
for program in gcc make git meson ninja flex bison bc xz bwrap genhtml; do
	fake $program </dev/null
done
fake pkg-config <<'END'
[ "$2" != "${ABSENT:-}" ]
END
run 0 ''
called
said libipt-dev
run 1 '' ABSENT=libcjson
said 'missing: libcjson.pc (libcjson-dev)'
run 1 --tests
said 'xmllint (libxml2-utils)'
called
