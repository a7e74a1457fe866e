// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/error.h"

bool fail(GError **error, const char *format, ...)
{
	g_autofree char *message = NULL;
	va_list arguments;

	va_start(arguments, format);
	message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_set_error_literal(error, g_quark_from_static_string("regen"), 0, message);
	return false;
}
