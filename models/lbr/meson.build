# SPDX-License-Identifier: GPL-2.0-only OR MIT
models_sources += files('brs.c', 'lbr.c', 'msr.c', 'registers.c', 'stack.c')
