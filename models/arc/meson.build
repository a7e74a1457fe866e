# SPDX-License-Identifier: GPL-2.0-only OR MIT
models_sources += files('auxiliary.c', 'conditions.c', 'interrupt.c', 'pct.c', 'registers.c')
