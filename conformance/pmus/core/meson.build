# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('counts.c', 'hints.c', 'metrics.c', 'pmu.c', 'requests.c', 'state.c')
