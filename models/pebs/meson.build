# SPDX-License-Identifier: GPL-2.0-only OR MIT
models_sources += files('memory.c', 'msr.c', 'output.c', 'pebs.c', 'record.c', 'registers.c')
