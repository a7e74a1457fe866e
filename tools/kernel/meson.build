# SPDX-License-Identifier: GPL-2.0-only
kernel_sources = files('base.c', 'eviction.c', 'failure.c', 'kernel.c', 'linking.c', 'make.c',
  'manifest.c', 'mirror.c', 'patch.c', 'patched.c', 'repository.c', 'runner_copy.c',
  'sandbox_check.c', 'series.c', 'source.c', 'tarball.c', 'work.c')

# Whatever links this supplies the functions of tools/util/paths.h.
kernel_build = static_library('kernel_build',
  util_sources, process_sources, patches_sources, kernel_sources,
  include_directories: root,
  dependencies: [glib, dependency('threads')])
