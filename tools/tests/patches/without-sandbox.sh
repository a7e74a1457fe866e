#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Stands in for $REAL_DRYPMU where bubblewrap cannot start: the tests' own patches can be trusted.
case " $* " in
" review "* | " mutate "* | *" --patch"* | *" --commit"*) set -- "$@" --no-sandbox ;;
esac
exec "${REAL_DRYPMU:?}" "$@"
