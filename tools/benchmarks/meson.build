# SPDX-License-Identifier: GPL-2.0-only
# `meson test --benchmark --verbose` shows the figures. None of these fails for being slow.
measure = executable('measure', 'measure.c', dependencies: glib)
decode_blocks = executable('decode-blocks', 'decode-blocks.c', dependencies: [glib, libipt])

foreach name : ['first-run', 'turnaround', 'tracing', 'sampling', 'scaling', 'driver-cases',
  'sweeps', 'explore', 'review', 'record', 'mutate-bugs', 'mutate']
  benchmark(name, find_program(name + '.sh'), args: [drypmu, new_kernel, measure, decode_blocks],
    timeout: 0)
endforeach
