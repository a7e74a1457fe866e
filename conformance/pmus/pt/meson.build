# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('aux_samples.c', 'flow.c', 'hints.c', 'packets.c', 'pmu.c',
  'psb_segment_decode.c', 'psb_segment_skim.c', 'ranges.c', 'recording.c', 'scope.c', 'state.c',
  'steps.c', 'topa.c', 'trace_check.c')
