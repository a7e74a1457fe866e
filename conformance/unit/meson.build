# SPDX-License-Identifier: GPL-2.0-only
unit_main = files('main.c')

subdir('input')
subdir('suite')
subdir('models')
subdir('pt')
subdir('arc')
subdir('bts')
subdir('counters')
subdir('ibs')
subdir('sim')
subdir('bench')
subdir('monitors')
