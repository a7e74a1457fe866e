# SPDX-License-Identifier: GPL-2.0-only
util_sources = files('cache.c', 'error.c', 'files.c', 'output_file.c', 'progress.c', 'text.c')
# Not in the library of the others: tests bring their own paths, and regen links no library.
colour_source = files('colour.c')
json_format_source = files('json_format.c')
markup_source = files('markup.c')
output_file_source = files('output_file.c')
paths_source = files('paths.c')
