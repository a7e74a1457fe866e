# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('branch.c', 'hints.c', 'history.c', 'pmu.c', 'stacks.c', 'state.c')
