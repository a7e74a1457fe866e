#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: tasks.sh DRYPMU TARBALL. Task steps and hotplug overlap where Linux allows it, and only there.
set -eu
. "$(dirname "$0")/../kernel-lib.sh"

cp "$tests/sweeps/tasks.json" .
make_patch races "$tests/sweeps/task-edits.json"
expect 0 run tasks.json core/excluded --patch races.patch
holds stdout '^4 passed, 0 failed, 0 skipped$'
expect 1 run tasks.json core/found --patch races.patch
holds stdout 'perf_event_exit_task: BUG'
holds stdout '^0 passed, 2 failed, 0 skipped$'
