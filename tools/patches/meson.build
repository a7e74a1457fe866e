# SPDX-License-Identifier: GPL-2.0-only
patches_sources = files('diff.c', 'diff_path.c', 'git.c', 'git_log.c', 'mail.c', 'mail_thread.c',
  'mailbox.c', 'overlap.c', 'patch_files.c', 'series_patch.c', 'subset.c')
