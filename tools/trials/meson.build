# SPDX-License-Identifier: GPL-2.0-only
command_sources += files('trace_index.c', 'trace_saver.c', 'trials.c')
