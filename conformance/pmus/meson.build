# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('table.c')
subdir('pt')
subdir('bts')
subdir('ibs')
subdir('arc')
subdir('core')
subdir('lbr')
subdir('pebs')
