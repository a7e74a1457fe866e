# SPDX-License-Identifier: GPL-2.0-only
# Links none of the project's libraries: its tables are a second reading of the rules.
regen = executable('drypmu-regen',
  'draft.c', 'error.c', 'expand.c', 'files.c', 'format.c', 'main.c', 'msr.c', 'profile.c',
  'pt/caps.c', 'pt/gp.c', 'pt/hardware.c', 'pt/pt.c', 'pt/registers.c',
  include_directories: root,
  dependencies: [glib, cjson],
  install: true,
  install_dir: private_dir)

test('generated vectors are current', regen,
  args: '--check', workdir: meson.project_source_root(), suite: 'tools')
test('regen', find_program('../tests/regen.sh'),
  args: [regen, meson.project_source_root() / 'vectors'], suite: 'tools')
