# SPDX-License-Identifier: GPL-2.0-only
command_sources += files('saving.c', 'trace_index.c', 'trials.c')
