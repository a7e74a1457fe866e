# SPDX-License-Identifier: GPL-2.0-only OR MIT
models_sources += files('counters.c', 'events.c', 'layout.c', 'msr.c', 'registers.c')
