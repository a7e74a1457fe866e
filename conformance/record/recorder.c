// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/recorder.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "conformance/harness/ending.h"
#include "conformance/harness/sysfs.h"
#include "conformance/protocol/wire.h"
#include "conformance/record/code.h"
#include "conformance/record/events.h"
#include "conformance/record/header.h"
#include "conformance/record/replay.h"
#include "conformance/record/ring.h"

/* perf takes a time of 0 for none, so the machine has been up for a second. */
#define UPTIME_BUS_CYCLES (DRY_BUS_MHZ * UINT64_C(1000000))

static void observe_hardware(void *context, const struct sim_event *event)
{
	struct recording *recording = context;

	if (event->kind == SIM_PMI && event->masked && event->unit == SIM_COUNTERS &&
	    event->cpu->in_nmi)
		recording->pmi_was_masked = true;
	else if (event->kind == SIM_VIOLATION)
		recording_say(RECORD_WARNING, "the driver breaks %s: %s; " RECORDING_ADVICE,
			      event->violation->rule, event->violation->reason);
}

static void observe_kernel(void *context, const struct linux_event *event)
{
	struct recording *recording = context;

	if (event->kind == LINUX_WAKEUP)
		recording->woken = true;
	else if (event->kind == LINUX_UNCHECKED_GP)
		recording_say(RECORD_WARNING, "the driver takes a #GP: %s; " RECORDING_ADVICE,
			      recording->machine.cpus[event->cpu].fault.reason);
	else if (event->kind == LINUX_UNSUPPORTED)
		recording_end(RECORD_ERROR, "%s", event->text);
	else if (event->kind >= LINUX_BUG)
		recording_end(RECORD_ERROR,
			      "the kernel has crashed or hung (%s); " RECORDING_ADVICE,
			      event->text);
	else if (event->kind >= LINUX_WARNING)
		recording_say(RECORD_WARNING, "the kernel warns (%s); " RECORDING_ADVICE,
			      event->text);
}

static bool read_code(void *context, uint64_t address, void *bytes, uint64_t size)
{
	const struct recording *recording = context;

	if (recording->code)
		code_read(recording->code, address, bytes, size);
	return recording->code;
}

static void boot(struct recording *recording, const struct job *job)
{
	const struct linux_interface *kernel = recording->kernel;
	struct sim_machine *machine = &recording->machine;
	const struct sim_setup hardware = {
		.core_types = { &job->core_types[0], &job->core_types[1] },
		.seed = job->seed,
		.observe = observe_hardware,
		.observer = recording,
	};

	if (!sim_machine_init(machine, &hardware))
		recording_end(RECORD_ERROR, "the host has no room for the machine's RAM");
	if (machine->architecture == SIM_ARCH_ARC)
		recording_end(RECORD_REFUSED, "%s is an ARC core, and cannot run an x86-64 program",
			      recording->request.cpu);
	kernel->boot(&(struct linux_setup){ .machine = machine,
					    .reuses_memory = true,
					    .read_user = read_code,
					    .observe = observe_kernel,
					    .observer = recording });
	sim_pass_time(machine, UPTIME_BUS_CYCLES * machine->clock.core_ratio);
	kernel->take_interrupts();
	recording->sysfs = sysfs_read(kernel, "");
	kernel->schedule(RECORDING_PERF_CPU, kernel->spawn(true), true);
	recording->first_task = kernel->spawn(true);
}

static void finish(struct recording *recording, uint64_t instructions)
{
	GByteArray *features[PERF_FILE_FEATURES] = { 0 };
	g_autofree char *contents = NULL;

	if (recording->request.snapshot_on_exit)
		ring_take_snapshot(recording->ring);
	ring_drain(recording->ring);
	contents = ring_sum_up(recording->ring);
	header_make_features(recording, features);
	perf_file_finish(recording->file, features);
	recording_say(RECORD_DONE, "%" PRIu64 " instructions%s", instructions, contents);
}

void recorder_run(const struct linux_interface *kernel)
{
	static struct recording recording;
	static struct job job;
	char *line = NULL;
	size_t room = 0;

	/* Then a file that outgrows its limit gives an error, as on a full disk. */
	signal(SIGXFSZ, SIG_IGN);
	if (!kernel || getline(&line, &room, stdin) < 0 || !protocol_read_job(line, &job))
		recording_end(RECORD_ERROR, "the runner cannot read its job");
	recording.kernel = kernel;
	record_request_read(&recording.request, job.vector);
	boot(&recording, &job);
	events_open(&recording);
	/* caps/max_precise is 0 until the first event has set up the debug store. */
	g_tree_unref(recording.sysfs);
	recording.sysfs = sysfs_read(kernel, "");
	recording.ring = ring_map(&recording);
	events_connect(&recording);
	recording.file = perf_file_begin(RECORD_OUTPUT_FD, recording.events, recording.event_count);
	recording_say(recording.samples ? RECORD_READY_FOR_DETAILS : RECORD_READY, "ready");
	finish(&recording, replay(&recording, RECORD_STREAM_FD));
	ending_exit(0);
}
