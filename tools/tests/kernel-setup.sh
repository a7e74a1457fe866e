#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Runs tools/setup, given as the argument, with nothing but stand-ins and text tools on PATH.
set -eu

setup=$(realpath "$1")
logs='output calls'
. "$(dirname "$0")/lib.sh"
bin=$scratch/bin
mkdir "$bin"
for program in cat chmod cut dirname env grep head mkdir mktemp mv paste realpath rm sed sort tail tr \
	uniq; do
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

# run STATUS OPTION [NAME=VALUE]...
run() {
	expected=$1 option=$2 status=0
	shift 2
	: >calls
	env -i PATH="$bin" CALLS="$scratch/calls" DRYPMU_OS_RELEASE="$scratch/os-release" "$@" \
		"$setup" ${option:+"$option"} >output 2>&1 || status=$?
	[ "$status" = "$expected" ] || die "status $status, not $expected, with: $option $*"
}

called() {
	[ "$(cat calls)" = "$(printf '%s\n' "$@")" ] || die "expected the calls: $*"
}

said() {
	grep -qF "$1" output || die "expected the words: $1"
}

install='apt-get install -y --no-install-recommends'
printf 'ID=debian\nVERSION_CODENAME=trixie\n' >os-release
run 0 --tests ABSENT='linux-source-6.1 jq' UNKNOWN=linux-source-6.1
called 'apt-get update' "$install jq"

printf 'ID=debian\nVERSION_CODENAME=bookworm\n' >os-release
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

printf 'ID=ubuntu\nID_LIKE=debian\n' >os-release
for program in make git meson ninja flex bison bc xz bwrap genhtml; do
	fake $program </dev/null
done
fake gcc <<'END'
case $1 in
-print-file-name="${ABSENT:-}") echo "$ABSENT" ;;
-print-file-name=*) echo "/lib/${1#*=}" ;;
esac
END
fake pkg-config <<'END'
[ "$2" != "${ABSENT:-}" ]
END
run 0 ''
called
said libipt-dev
said libcoregrind-amd64-linux.a
said valgrind-tools-devel
for library in libasan libubsan; do
	run 1 '' ABSENT=$library.a
	said "missing: $library.a"
	said $library-static
done
run 1 '' ABSENT=libcjson
said 'missing: libcjson.pc (libcjson-dev)'
run 1 --tests
said 'xmllint (libxml2-utils)'
called

# backport STATUS 'ARGUMENTS' [NAME=VALUE]...
backport() {
	expected=$1 arguments=$2 status=0
	shift 2
	: >calls
	# shellcheck disable=SC2086 # the words are meant to split
	env -i -C "$scratch" PATH="$bin" CALLS="$scratch/calls" \
		DRYPMU_OS_RELEASE="$scratch/os-release" FAKE_UID=1000 "$@" \
		"$setup" --backport $arguments >stdout 2>output || status=$?
	[ "$status" = "$expected" ] || die "status $status, not $expected, with: $arguments $*"
	[ "$status" = 0 ] || [ ! -s stdout ] || die "a failure printed a path"
	[ -z "$(find "$scratch" -name '.download.*')" ] || die "the work folder is left"
}

# fetched SERIES VERSION
fetched() {
	[ "$(cat stdout)" = "new/linux-source-$1.tar.xz" ] || die "expected the path of $1"
	has_version "$@"
}

has_version() {
	[ "$(cat "$scratch/new/linux-source-$1.tar.xz")" = "linux-source-$1=$2" ] ||
		die "expected version $2 of $1"
}

# Each refuses to work on the system's own sources, lists or cache.
# shellcheck disable=SC2016 # the stand-ins expand it
own_folders='for name in Etc::sourcelist Etc::sourceparts State::lists State::status Cache; do
	case "$*" in *"-o Dir::$name=/"*/new/.download.*) ;; *) exit 99 ;; esac
done'
{
	cat <<'END'
case "$*" in
indextargets*'Label: Debian'*) printf '%b' "${LISTED-cdrom://disc/\nstand-in:/listed/\n}" && exit ;;
indextargets*'--no-release-info Release: bookworm') printf '%b' "${UNLISTED:-}" && exit ;;
esac
END
	echo "$own_folders"
	cat <<'END'
echo "chatter of apt-get $1"
case $1 in
update)
	for word; do
		case $word in Dir::Etc::sourcelist=*) cat "${word#*=}" >>"$CALLS" ;; esac
	done
	printf '%b' "${TROUBLE:-}"
	[ -z "${TROUBLE:-}" ] || [ "$2" != --error-on=any ]
	;;
download)
	echo "download $2" >>"$CALLS"
	echo "$2" >"${2%=*}_1_all.deb"
	[ "${FAILING:-}" != download ]
	;;
esac
END
} | fake apt-get
{
	echo "$own_folders"
	cat <<'END'
case $1 in
pkgnames) printf 'linux-source-%s\n' ${OFFERED:-7.9 7.10 7.2} ;;
show) printf 'Package: %s\nVersion: %s\n' "$3" "${VERSION:-1}" ;;
esac
END
} | fake apt-cache
fake dpkg-deb <<'END'
tarball=$3/usr/src/$(cut -d = -f 1 "$2").tar.xz
mkdir -p "${tarball%/*}"
echo half >"$tarball"
[ "${FAILING:-}" != signal ] || kill $PPID
[ "${FAILING:-}" != unpack ] && cat "$2" >"$tarball"
END

backport 77 new
said 'not Debian'
called

printf 'ID=debian\nVERSION_CODENAME=bookworm\n' >os-release
signed='deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg target=Packages]'
source="$signed stand-in:/listed/ trixie-backports main"
backport 0 new
fetched 7.10 1
called "$source" 'download linux-source-7.10=1'
backport 0 new/
fetched 7.10 1
called "$source"
backport 0 'new 7.2' LISTED= UNLISTED=stand-in:/unlisted/
fetched 7.2 1
called "$signed stand-in:/unlisted/ trixie-backports main" 'download linux-source-7.2=1'
rm "$scratch/new/linux-source-7.2.tar.xz"
backport 0 'new 7.2'
fetched 7.2 1

for step in download unpack signal; do
	backport 1 new VERSION=2 FAILING=$step
	[ $step = signal ] || said "cannot $step linux-source-7.10"
	has_version 7.10 1
done
backport 0 new VERSION=2
fetched 7.10 2

backport 77 'new 7.1'
said 'does not offer linux-source-7.1; it has 7.2 7.9 7.10'
backport 77 new OFFERED=doc
said 'offers no linux-source'
backport 77 new TROUBLE='  404  Not Found\nE: The repository does not have a Release file.\n'
said 'does not offer trixie-backports'
backport 1 new TROUBLE='Temporary failure resolving\n'
said 'Temporary failure resolving'
said 'cannot get the package list'
backport 1 new LISTED=
said 'no mirror'
backport 1 os-release/new
said 'cannot create'
for arguments in '' --tests 'new seven' 'new 7.2 7.9'; do
	backport 2 "$arguments"
	said Usage
done
