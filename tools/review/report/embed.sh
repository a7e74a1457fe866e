#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: embed.sh NAME FILE >SOURCE.c
#
# Defines NAME as FILE's bytes and a NUL.
set -eu

bytes=$(od -An -v -tu1 "$2")
echo "const unsigned char $1[] = {"
echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
echo "0 };"
