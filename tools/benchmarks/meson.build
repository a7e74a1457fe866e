# SPDX-License-Identifier: GPL-2.0-only
# `meson test --benchmark --verbose` shows the figures. None of these fails for being slow.
measure = executable('measure', 'measure.c', dependencies: glib)

foreach name : ['first-run', 'driver-cases', 'sweeps', 'explore', 'review', 'record', 'mutate-bugs',
  'mutate']
  benchmark(name, find_program(name + '.sh'), args: [drypmu, new_kernel, measure], timeout: 0)
endforeach
