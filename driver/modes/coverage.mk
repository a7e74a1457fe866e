# SPDX-License-Identifier: GPL-2.0-only
MODE_FLAGS := --coverage
MODE_SHIM_FLAGS :=
MODE_LINK_FLAGS := --coverage -u __gcov_dump
