# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('attributes.c', 'draft.c', 'software.c', 'values.c')
