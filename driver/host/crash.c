// SPDX-License-Identifier: GPL-2.0-only
/* Tells the kernel's crashes from the shim's shortcomings. */
#include "driver/host/host.h"

#include <signal.h>
#include <stdio.h>
#include <ucontext.h>

static void (*report_crash)(enum linux_event_kind kind, const char *text);

/* Instructions that the kernel may run and a process may not, and that have no hook. */
static bool is_privileged(const uint8_t *code)
{
	if ((code[0] & 0xf0) == 0x40) /* REX */
		code++;
	if (code[0] != 0x0f)
		return code[0] == 0xf4 || (code[0] & 0xf4) == 0xe4; /* HLT, IN, OUT */
	return code[1] <= 0x01 || code[1] == 0x09 ||   /* descriptor tables, INVLPG, WBINVD */
	       (code[1] >= 0x20 && code[1] <= 0x23) || /* control and debug registers */
	       (code[1] >= 0x30 && code[1] <= 0x33);   /* MSRs */
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
	greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
	const uintptr_t address = (uintptr_t)info->si_addr;
	const char *missing = host_missing_at(address);
	const bool general_protection = signal == SIGSEGV && info->si_code == SI_KERNEL;
	enum linux_event_kind kind = LINUX_CRASH;
	const char *text = "access to a bad address";
	char buffer[160];

	/* The handler has outlived the case that booted the kernel. */
	if (!report_crash) {
		raise(signal);
		return;
	}
	if (missing) {
		snprintf(buffer, sizeof(buffer), "the shim lacks the kernel symbol %s", missing);
		kind = LINUX_UNSUPPORTED;
		text = buffer;
	} else if (general_protection && is_privileged((const uint8_t *)registers[REG_RIP])) {
		kind = LINUX_UNSUPPORTED;
		text = "the shim has no hook for this privileged instruction";
	} else if (signal == SIGFPE) {
		text = "division error";
	} else if (signal == SIGILL || signal == SIGTRAP) {
		text = "invalid opcode";
	} else if (general_protection || signal == SIGBUS) {
		text = "access through a wild pointer: freed, uninitialised or corrupt";
	} else if (host_percpu_is_template(address)) {
		text = "per-CPU data used without any CPU's offset";
	} else if (address < 4096) {
		text = "NULL pointer dereference";
	}

	if (signal == SIGSEGV && !general_protection && address == (uintptr_t)registers[REG_RIP]) {
		/* A call led nowhere: step back into the caller, so that the stack can be read. */
		registers[REG_RIP] = *(greg_t *)registers[REG_RSP] - 1;
		registers[REG_RSP] += sizeof(greg_t);
	}
	report_crash(kind, text);
}

bool host_catch_crashes(void (*report)(enum linux_event_kind kind, const char *text))
{
	static const int signals[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP };
	static char stack[256 * 1024]; /* the crash may be a stack overflow */
	const stack_t alternate = { .ss_sp = stack, .ss_size = sizeof(stack) };
	const struct sigaction action = {
		.sa_sigaction = on_signal,
		.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND,
	};
	bool caught = sigaltstack(&alternate, NULL) == 0;

	report_crash = report;
	for (size_t i = 0; i < sizeof(signals) / sizeof(*signals); i++)
		caught &= sigaction(signals[i], &action, NULL) == 0;
	return caught;
}
