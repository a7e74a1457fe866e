// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/interruption.h"

#include <signal.h>
#include <unistd.h>

#include <glib.h>

static volatile sig_atomic_t came;

static void note(G_GNUC_UNUSED int signal)
{
	came = true;
}

void interruption_catch(unsigned int seconds)
{
	static const int signals[] = { SIGINT, SIGTERM, SIGHUP, SIGALRM };
	const struct sigaction action = { .sa_handler = note,
					  .sa_flags = SA_RESTART | SA_RESETHAND };

	for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
		struct sigaction before;

		/* As under nohup. */
		sigaction(signals[i], NULL, &before);
		if (signals[i] != SIGHUP || before.sa_handler != SIG_IGN)
			sigaction(signals[i], &action, NULL);
	}
	alarm(seconds);
}

bool interruption_came(void)
{
	return came;
}
