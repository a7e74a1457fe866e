# SPDX-License-Identifier: GPL-2.0-only
# For gdb: the same code at the same addresses, with the perf code's types and variables.
include $(DRIVER)/modes/plain.mk

MODE_FLAGS += -g2
LIBRARY_FOLDER := drypmu/lib
