# SPDX-License-Identifier: GPL-2.0-only
report_sources = files('changes.c', 'mail.c', 'page.c', 'text.c', 'visible.c', 'wording.c')
command_sources += report_sources
