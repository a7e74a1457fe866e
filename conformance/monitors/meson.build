# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files(
  'aux_buffer.c',
  'aux_samples.c',
  'bts_check.c',
  'bts_flow.c',
  'bts_scope.c',
  'census.c',
  'faults.c',
  'monitor.c',
  'pt_flow.c',
  'pt_scope.c',
  'pt_state.c',
  'trace_check.c',
  'trace_coverage.c',
  'trace_state.c',
  'wakeups.c',
)
