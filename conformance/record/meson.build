# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('branch_filter.c', 'code.c', 'events.c', 'header_features.c',
  'header_records.c', 'jit.c', 'perf_file.c', 'recorder.c', 'recording.c', 'refusal.c', 'replay.c',
  'request.c', 'ring.c', 'runs.c', 'stalls.c', 'terms.c', 'threads.c')
