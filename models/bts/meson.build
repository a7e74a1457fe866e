# SPDX-License-Identifier: GPL-2.0-only OR MIT
models_sources += files('bts.c', 'buffer.c', 'msr.c', 'registers.c')
