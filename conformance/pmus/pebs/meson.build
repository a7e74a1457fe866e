# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('content.c', 'hints.c', 'memory.c', 'pmu.c', 'samples.c', 'steps.c')
