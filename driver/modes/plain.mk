# SPDX-License-Identifier: GPL-2.0-only
MODE_FLAGS :=
MODE_SHIM_FLAGS :=
MODE_LINK_FLAGS :=
