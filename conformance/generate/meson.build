# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('draft.c', 'values.c')
