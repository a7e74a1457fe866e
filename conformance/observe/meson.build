# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('actions.c', 'calls.c', 'edges.c', 'fill.c', 'records.c', 'traces.c')
