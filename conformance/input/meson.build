# SPDX-License-Identifier: GPL-2.0-only
conformance_sources += files('assumed.c', 'bit_list.c', 'catalog.c', 'document.c', 'finding.c',
  'identity.c', 'json.c', 'part.c', 'profile.c', 'rule.c', 'shape.c', 'spelling.c', 'syntax.c',
  'vector.c')
