# SPDX-License-Identifier: GPL-2.0-only
site_source = files('site.c')
command_sources += files('options.c', 'run.c', 'trials.c') + site_source
