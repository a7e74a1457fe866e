# SPDX-License-Identifier: GPL-2.0-only
reports = meson.project_build_root() / 'coverage-reports'
run_target('kernel-coverage', command: [drypmu, 'coverage', '-o', reports / 'kernel'])
run_target('own-coverage', command: [find_program('../../coverage/own-code.sh'), drypmu,
  get_option('b_coverage').to_string(), reports / 'drypmu'])
