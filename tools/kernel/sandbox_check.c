// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/sandbox_check.h"

#include <string.h>

#include "tools/process/limit.h"
#include "tools/process/output.h"
#include "tools/process/sandbox.h"
#include "tools/util/error.h"

#define IN_CONTAINER "This is a container, and most forbid new namespaces or mounts."

#define APPARMOR_SWITCH "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"
#define APPARMOR_CURE                                                                      \
	"AppArmor restricts user namespaces here. To allow them to bwrap, run as root:\n"  \
	"  apt-get install apparmor-profiles\n"                                            \
	"  cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/\n" \
	"  apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict\n"                     \
	"Or, to allow them to every program until the next boot:\n"                        \
	"  sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"

/* The first match is used. In a container, only bwrap's message reveals the host's AppArmor. */
static const struct {
	const char *file;
	const char *contents;  /* how it starts */
	const char *complaint; /* a part of what bwrap said */
	const char *cause;
} obstacles[] = {
	{ APPARMOR_SWITCH, "1", "setting up uid map: Permission denied", APPARMOR_CURE },
	{ APPARMOR_SWITCH, "1", "Failed RTM_NEWADDR", APPARMOR_CURE },
	{ "/proc/sys/kernel/unprivileged_userns_clone", "0", "",
	  "It needs user namespaces, and the sysctl kernel.unprivileged_userns_clone is 0." },
	{ "/proc/sys/user/max_user_namespaces", "0", "",
	  "It needs user namespaces, and the sysctl user.max_user_namespaces is 0." },
	{ "/.dockerenv", "", "", IN_CONTAINER },
	{ "/run/.containerenv", "", "", IN_CONTAINER },
	{ APPARMOR_SWITCH, "1", "", APPARMOR_CURE },
};

static const char *likely_cause(const char *complaint)
{
	for (size_t i = 0; i < G_N_ELEMENTS(obstacles); i++) {
		g_autofree char *contents = NULL;

		if (strstr(complaint, obstacles[i].complaint) &&
		    g_file_get_contents(obstacles[i].file, &contents, NULL, NULL) &&
		    g_str_has_prefix(contents, obstacles[i].contents))
			return obstacles[i].cause;
	}
	return "The usual cause is a container or a policy that forbids user namespaces.";
}

static bool try_bubblewrap(GError **error)
{
	const struct spawn_request request = {
		.argv = (const char *const[]){ "true", NULL },
		.sandboxed = true,
	};
	g_autoptr(GError) cause = NULL;
	bool installed = spawn_require(SANDBOX_PROGRAM, &cause);
	g_autoptr(GString) output = installed ? output_of(&request, NULL, &cause) : NULL;

	if (output)
		return true;
	return bad_input(
		error,
		"patches are built and run in a sandbox, but bubblewrap cannot start:\n  %s\n"
		"%s%sIf you trust the code, --no-sandbox builds and runs it with your own rights.",
		cause->message, installed ? likely_cause(cause->message) : "",
		installed ? "\n" : "");
}

bool sandbox_check(GError **error)
{
	g_autoptr(GError) cause = NULL;
	struct amounts limits;

	if (limit_read_all(&limits, &cause))
		return try_bubblewrap(error);
	return bad_input(error, "%s", cause->message);
}
