# SPDX-License-Identifier: GPL-2.0-only OR MIT
models_sources += files('registers.c')
