# SPDX-License-Identifier: GPL-2.0-only OR MIT
models_sources += files(
  'caps.c',
  'engine.c',
  'fetch.c',
  'fetch_sample.c',
  'ibs.c',
  'msr.c',
  'op.c',
  'op_sample.c',
  'registers.c',
)
