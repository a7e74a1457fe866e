# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('aux_buffer.c', 'count_meaning.c', 'count_page.c', 'counted.c',
  'faults.c', 'hardware_counts.c', 'interrupted.c', 'sample_content.c', 'sample_period.c',
  'sample_registers.c', 'trace_coverage.c', 'trace_state.c', 'wakeups.c')
