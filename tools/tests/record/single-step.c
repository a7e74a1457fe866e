// SPDX-License-Identifier: GPL-2.0-only
/*
 * Usage: single-step ADDRESS PROGRAM [ARGUMENT]...
 * Ground truth from the host's own CPU: prints the address of each instruction that the program
 * retires, once it has reached the hexadecimal ADDRESS.
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#define INT3 0xcc
#define SKIP 77

/* Returns the signal that has stopped it, or 0 once it has ended. */
static int resume(pid_t pid, enum __ptrace_request how, long signal)
{
	int status;

	if (ptrace(how, pid, NULL, (void *)signal) != 0 || waitpid(pid, &status, 0) != pid)
		return 0;
	return WIFSTOPPED(status) ? WSTOPSIG(status) : 0;
}

static unsigned long long ip_of(pid_t pid)
{
	struct user_regs_struct registers = { 0 };

	ptrace(PTRACE_GETREGS, pid, NULL, &registers);
	return registers.rip;
}

static void run_to(pid_t pid, unsigned long address)
{
	const long code = ptrace(PTRACE_PEEKTEXT, pid, (void *)address, NULL);
	struct user_regs_struct registers;

	ptrace(PTRACE_POKETEXT, pid, (void *)address, (void *)((code & ~0xffL) | INT3));
	resume(pid, PTRACE_CONT, 0);
	ptrace(PTRACE_POKETEXT, pid, (void *)address, (void *)code);
	ptrace(PTRACE_GETREGS, pid, NULL, &registers);
	registers.rip = address;
	ptrace(PTRACE_SETREGS, pid, NULL, &registers);
}

/* A step that delivers a signal runs nothing, and a string instruction takes one for each round. */
static void step(pid_t pid)
{
	for (int pending = 0;;) {
		const unsigned long long ip = ip_of(pid);
		const int stop = resume(pid, PTRACE_SINGLESTEP, pending);

		if (!stop)
			return;
		if (stop == SIGTRAP && !pending && ip_of(pid) != ip)
			printf("%llx\n", ip);
		pending = stop == SIGTRAP ? 0 : stop;
	}
}

int main(int argc, char **argv)
{
	const pid_t pid = argc < 3 ? -1 : fork();
	int status;

	if (pid == 0) {
		if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0)
			execv(argv[2], argv + 2);
		_exit(EXIT_FAILURE);
	}
	if (pid < 0 || waitpid(pid, &status, 0) != pid)
		return EXIT_FAILURE;
	if (!WIFSTOPPED(status)) {
		fputs("SKIP: this host allows no ptrace\n", stderr);
		return SKIP;
	}
	run_to(pid, strtoul(argv[1], NULL, 16));
	step(pid);
	return EXIT_SUCCESS;
}
