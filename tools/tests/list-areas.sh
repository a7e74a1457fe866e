#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: list-areas.sh VECTORS. Prints each unit/area that has cases, before drypmu is built.
set -eu

grep -rhoE --include='*.json' '"id": *"[a-z]+/[a-z0-9-]+/' "$1" | cut -d '"' -f 4 |
	sed 's,/$,,' | LC_ALL=C sort -u
