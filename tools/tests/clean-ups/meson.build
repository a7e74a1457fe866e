# SPDX-License-Identifier: GPL-2.0-only
# Each patched build costs seconds, so edits that do not touch the same lines share one.
test('clean-ups', find_program('identical.sh'),
  args: [drypmu, new_kernel, 'sysfs-emit', 'kcalloc', 'struct-size', 'field-get', 'guard', 'move',
    'rename', 'assertions'],
  depends: make_patch, suite: 'slow', timeout: 900)
foreach name, edits : {
  'dropped writes': ['drop-write'],
  'added writes': ['add-write-at-start', 'add-write-at-stop', 'add-write-in-interrupt'],
}
  test(name, find_program('harmless.sh'), args: [drypmu, new_kernel, edits],
    depends: make_patch, suite: 'kernel', timeout: 900)
endforeach

foreach release, tarball : {'6.1': old_kernel, '6.12': new_kernel}
  test('helpers on ' + release, find_program('helpers.sh'), args: [drypmu, tarball],
    depends: make_patch, suite: 'kernel', timeout: 900)
endforeach
