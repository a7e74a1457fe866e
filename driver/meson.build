# SPDX-License-Identifier: GPL-2.0-only
# The shim is compiled against each kernel under test, by runner.mk, so it installs as source.
install_subdir(meson.current_source_dir(), install_dir: data_dir, exclude_files: 'meson.build')
