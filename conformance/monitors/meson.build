# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files(
  'aux_buffer.c',
  'aux_samples.c',
  'census.c',
  'faults.c',
  'monitor.c',
  'pt_coverage.c',
  'pt_flow.c',
  'pt_scope.c',
  'pt_state.c',
  'trace_check.c',
  'wakeups.c',
)
