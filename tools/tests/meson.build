# SPDX-License-Identifier: GPL-2.0-only
# All tests and benchmarks share a cache of their own. The suite "slow" runs only if it is named.
add_test_setup('default', is_default: true, exclude_suites: 'slow',
  env: {'XDG_CACHE_HOME': meson.project_build_root() / 'cache'})
meson_program = find_program('meson').full_path()

make_patch = executable('make-patch', 'make-patch.c', paths_source,
  files('../mutate/edit.c', '../gcov/outline.c', '../gcov/tokens.c'),
  link_with: kernel_build, dependencies: conformance_dep)

subdir('kernel')

test('compare/site',
  executable('test-site', unit_main, 'compare/site.c',
    files('../compare/site.c', '../../conformance/suite/failure.c'),
    include_directories: root, dependencies: [check, cjson, glib, libdw],
    c_args: ['-g', '-fno-optimize-sibling-calls'], link_args: '-no-pie',
    override_options: ['b_lto=false', 'b_pie=false']),
  suite: 'unit')

test('usage', find_program('usage.sh'), args: drypmu, suite: 'tools', timeout: 120)
test('includes', find_program('includes.sh'), args: files('../../.ci/check-includes'),
  suite: 'tools')
test('full disk', find_program('full-disk.sh'), args: drypmu, suite: 'tools')
test('install', find_program('install.sh'),
  args: [meson_program, meson.project_build_root()], depends: [drypmu, libdrypmu, manual],
  suite: 'tools', timeout: 120)
test('schema', find_program('schema.sh'), args: drypmu, suite: 'tools', timeout: 300)
test('man page', find_program('man-page.sh'), args: [drypmu, manual], suite: 'tools')

# The suite, area by area, on each of Debian's kernels. Both are listed when Meson configures.
areas = run_command('list-areas.sh', meson.project_source_root() / 'vectors', check: true)
tarballs = run_command('sh', '-c', 'ls /usr/src/linux-source-*.tar.xz', check: false)
kernels = {}
foreach tarball : tarballs.stdout().split()
  kernels += {tarball.split('-')[-1].split('.tar')[0]: ['--kernel', tarball]}
endforeach
if kernels == {}
  kernels = {'$DRYPMU_KERNEL': []}
endif

foreach name, kernel : kernels
  sweeps = name == '6.12' ? ['--thorough'] : []
  foreach area : areas.stdout().split()
    # The first to start builds the runner while the others wait.
    test(area + ' on ' + name, drypmu, args: ['run', area + '/', '--all-cpus', sweeps, kernel],
      suite: 'vectors', timeout: 900)
  endforeach
  foreach seed : name == '6.12' ? ['2', '10'] : []
    test('seed ' + seed + ' on ' + name, drypmu, args: ['run', '--seed', seed, sweeps, kernel],
      suite: 'vectors', timeout: 900)
  endforeach
endforeach

# These skip themselves if their tarball is missing.
new_kernel = '/usr/src/linux-source-6.12.tar.xz'
old_kernel = '/usr/src/linux-source-6.1.tar.xz'
foreach entry : [
  ['built tree', 'built-tree.sh', [new_kernel, meson_program, meson.project_build_root()]],
  ['checkpoints', 'checkpoints.sh', new_kernel],
  ['driver cases', 'driver-cases.sh', new_kernel],
  ['event lists', 'event-lists.sh', new_kernel],
  ['findings on 6.1', 'findings.sh', old_kernel],
  ['findings anywhere', 'findings-anywhere.sh', new_kernel],
  ['manual', 'manual/commands.sh', [new_kernel, meson_program, meson.project_build_root()]],
  ['monitors', 'monitors.sh', new_kernel],
  ['ARC monitors', 'monitors.sh', [new_kernel, 'arc']],
  ['ARC interrupt bug', 'put-back.sh', [new_kernel, 'arc-irq-enabled-in-add']],
  ['ARC start bug', 'put-back.sh', [new_kernel, 'arc-add-starts-without-ef-start']],
  ['core monitors', 'monitors.sh', [new_kernel, 'core']],
  ['x86 monitors', 'monitors.sh', [new_kernel, 'x86']],
  ['IBS monitors', 'monitors.sh', [new_kernel, 'ibs']],
  ['IBS NMI count bug', 'put-back.sh', [new_kernel, 'ibs-irq-stat-double-count']],
  ['IBS raw size bug', 'put-back.sh', [new_kernel, 'ibs-raw-size-without-u32']],
  ['ITRACE_START bug', 'put-back.sh', [new_kernel, 'bts-itrace-started-not-set']],
  ['MTC bug', 'put-back.sh', [new_kernel, 'pt-mtc-without-capability']],
  ['new features', 'new-features.sh', new_kernel],
  ['perf tests', 'perf-tests.sh', new_kernel],
  ['PSB bug', 'put-back.sh', [new_kernel, 'pt-psb-on-every-sched-in']],
  ['shards', 'shards.sh', new_kernel],
  ['skip', 'skip.sh', old_kernel],
]
  test(entry[0], find_program(entry[1]), args: [drypmu, entry[2]],
    depends: make_patch, suite: 'kernel', timeout: 900)
endforeach
test('findings on 6.12', find_program('findings.sh'), args: [drypmu, new_kernel],
  depends: make_patch, suite: 'slow', timeout: 1500)

subdir('trees')
subdir('patches')
subdir('debugging')
subdir('traces')
subdir('coverage')
subdir('sweeps')
subdir('review')
subdir('mutate')
subdir('explore')
subdir('report')
subdir('clean-ups')
subdir('record')
subdir('fuzz')

test('library', find_program('library.sh'),
  args: [meson_program, meson.project_build_root(), decoder], depends: [drypmu, libdrypmu, manual],
  suite: 'tools', timeout: 300)
