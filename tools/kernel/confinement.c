// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/confinement.h"

#include "tools/kernel/kernel.h"
#include "tools/kernel/output.h"
#include "tools/process/sandbox.h"

#define IN_CONTAINER "This is a container, and most forbid new namespaces or mounts."

static const struct {
	const char *file;
	const char *contents; /* how it starts */
	const char *cause;
} obstacles[] = {
	{ "/proc/sys/kernel/unprivileged_userns_clone", "0",
	  "It needs user namespaces, and the sysctl kernel.unprivileged_userns_clone is 0." },
	{ "/proc/sys/user/max_user_namespaces", "0",
	  "It needs user namespaces, and the sysctl user.max_user_namespaces is 0." },
	{ "/.dockerenv", "", IN_CONTAINER },
	{ "/run/.containerenv", "", IN_CONTAINER },
	{ "/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1",
	  "AppArmor restricts user namespaces here, so bwrap needs a profile that allows them." },
};

static const char *likely_cause(void)
{
	for (size_t i = 0; i < G_N_ELEMENTS(obstacles); i++) {
		g_autofree char *contents = NULL;

		if (g_file_get_contents(obstacles[i].file, &contents, NULL, NULL) &&
		    g_str_has_prefix(contents, obstacles[i].contents))
			return obstacles[i].cause;
	}
	return "The usual cause is a container or a policy that forbids user namespaces.";
}

bool confinement_check(GError **error)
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
	g_set_error(
		error, KERNEL_ERROR, KERNEL_ERROR_BAD_INPUT,
		"patches are built and run in a sandbox, but bubblewrap cannot start:\n  %s\n"
		"%s%sIf you trust the code, --no-sandbox builds and runs it with your own rights.",
		cause->message, installed ? likely_cause() : "", installed ? "\n" : "");
	return false;
}
