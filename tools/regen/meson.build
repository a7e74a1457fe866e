# SPDX-License-Identifier: GPL-2.0-only
# Links none of the project's libraries: its tables are a second reading of the rules.
regen = executable('drypmu-regen', json_format_source, output_file_source,
  'assumed.c', 'document.c', 'draft.c', 'expand.c', 'files.c', 'findings_page.c',
  'main.c', 'msr.c', 'probes.c', 'profile.c', 'rules.c', 'rules_page.c', 'sysfs.c',
  'arc/arc.c', 'arc/caps.c', 'arc/registers.c',
  'bts/bts.c', 'bts/caps.c', 'bts/registers.c',
  'core/amd.c', 'core/caps.c', 'core/core.c', 'core/extra.c', 'core/hardware.c',
  'core/registers.c', 'core/x86.c',
  'ibs/caps.c', 'ibs/hardware.c', 'ibs/ibs.c', 'ibs/registers.c',
  'lbr/caps.c', 'lbr/lbr.c', 'lbr/registers.c',
  'pebs/caps.c', 'pebs/pebs.c', 'pebs/registers.c',
  'pt/caps.c', 'pt/gp.c', 'pt/hardware.c', 'pt/pt.c', 'pt/registers.c',
  include_directories: root,
  dependencies: [glib, cjson],
  install: true,
  install_dir: private_dir)

test('generated vectors are current', regen,
  args: ['--check', '--complete'], workdir: meson.project_source_root(), suite: 'tools')
test('regen', find_program('../tests/regen.sh'),
  args: [regen, meson.project_source_root() / 'vectors'], suite: 'tools')
