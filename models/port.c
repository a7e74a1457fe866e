// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/port.h"

#include <stdarg.h>
#include <stdio.h>

void dry_port_report(const struct dry_port *port, enum dry_violation_kind kind, const char *rule,
		     const char *format, ...)
{
	struct dry_violation violation = { .kind = kind, .rule = rule };
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(violation.reason, sizeof(violation.reason), format, arguments);
	va_end(arguments);
	port->violation(port->context, &violation);
}
