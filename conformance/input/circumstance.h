/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a case has done by the time that it fails. A known finding names those that it needs, so
 * that it is recognised in any case and excuses no failure without them. docs/findings.md says what
 * each means. Those that are named after a step hold once such a step has begun.
 */
#ifndef DRYPMU_CONFORMANCE_INPUT_CIRCUMSTANCE_H
#define DRYPMU_CONFORMANCE_INPUT_CIRCUMSTANCE_H

#include <stdint.h>

/* clang-format off */
#define CIRCUMSTANCES(X) \
	X(intel_pt, "An event of this PMU.") \
	X(intel_bts, "An event of this PMU.") \
	X(ibs, "An event of either IBS PMU, or a precise one that goes there.") \
	X(ibs_op, "An event of this PMU, or a precise one that goes there.") \
	X(ibs_fetch, "An event of this PMU.") \
	X(counter, "An event of ARC's or x86's core counters.") \
	X(counting, "A counter without a period.") \
	X(sampling, "An event with a period or a frequency.") \
	X(frequency, "An event with a frequency.") \
	X(short_period, "An IBS event with a period below the least that its engine takes.") \
	X(long_period, "An IBS event with a period that MaxCnt's 16 bits cannot hold.") \
	X(period_in_config, "An IBS event with MaxCnt in its config.") \
	X(sample_filter, "An IBS event with `swfilt` or `ldlat`.") \
	X(software, "A software event.") \
	X(clock, "A `cpu-clock` or `task-clock` event.") \
	X(cpu_wide, "An event of every task on a CPU.") \
	X(inherit, "An event with this attribute.") \
	X(inherit_stat, "An event with this attribute.") \
	X(several_inherited, "Two or more events with `inherit`.") \
	X(pinned, "An event with this attribute.") \
	X(remove_on_exec, "An event with this attribute.") \
	X(sigtrap, "An event with this attribute.") \
	X(build_id, "An event with this attribute.") \
	X(namespaces, "An event with this attribute.") \
	X(largest_stack, "An event whose stack dump leaves less than 1 KiB of the largest record.") \
	X(empty_stack, "An event that asks for a stack dump of 0 bytes.") \
	X(twin_samplers, "Two sampling events of the same software event, other than a clock.") \
	X(twin_text_listeners, "Two events with `ksymbol`, `bpf_event` or `text_poke`.") \
	X(group_read, "An event with `PERF_FORMAT_GROUP`.") \
	X(unprivileged_event, "An event of a user who may not watch the kernel.") \
	X(in_kernel, "An event that the kernel has opened for itself.") \
	X(precise, "An event with `precise_ip`.") \
	X(cache_event, "A generic cache event.") \
	X(branch_stack, "An event that asks for branch stacks.") \
	X(call_stack, "An event that asks for call stacks from the hardware.") \
	X(direct_call_filter, "An event whose branch filter has `CALL`.") \
	X(several_branch_filters, "Two events with different branch filters, if only that of an exact ip.") \
	X(counts_in_records, "A precise event with `READ` in its samples, where PEBS records can hold counts.") \
	X(branch_counters, "An event whose branch filter has `COUNTERS`.") \
	X(branches_with_least_skid, "An event with three `p` that needs branches.") \
	X(read_without_records, "A read of a precise event that has no PEBS record waiting.") \
	X(read_beside_records, "Such a read while another event has one.") \
	X(late_metric, "A top-down metric that is opened while its leader is enabled.") \
	X(hybrid_metric, "A top-down metric on a hybrid part.") \
	X(group, "An event with a leader.") \
	X(trace_under_other_pmu, "A trace whose leader is of another PMU.") \
	X(counter_under_other_pmu, "A counter whose leader is a counter of another type of core.") \
	X(software_under_other_pmu, "A software event under a software leader, if just one is a clock or they are different clocks.") \
	X(leader_closed, "An event whose leader has been closed.") \
	X(leader_removed, "An event whose leader has `remove_on_exec` and has seen an exec.") \
	X(member_after_exec, "Such an event that is opened after an `exec` step.") \
	X(member_removed, "An event with a leader and with `remove_on_exec` that has seen an exec.") \
	X(over_32_events, "More than 32 events that are open at once.") \
	X(on_boot_cpu, "An event of CPU 0.") \
	X(snapshot, "A trace whose buffer is overwritten.") \
	X(stream, "A trace whose buffer is not, unless an `unmap` step has taken it.") \
	X(odd_watermark, "A trace whose watermark is no power of two.") \
	X(aux_sample, "An event with `aux_sample_size`.") \
	X(aux_pause, "An event with `aux_pause`, `aux_resume` or `aux_start_paused`.") \
	X(smt, "Two threads on each core.") \
	X(nehalem, "A counter on Nehalem or Westmere.") \
	X(pebs_collision, "A PEBS record below format 3 whose status does not name just its counter.") \
	X(nmi_with_empty_lbrs, "An NMI while architectural LBRs are off and empty.") \
	X(high_memory, "RAM at the top of the physical address space.") \
	X(encoding_0_unlisted, "A PT that lists periods or thresholds, but not encoding 0.") \
	X(ibs_without_disable_bit, "An IBS event whose driver has not used the disable bit.") \
	X(suspend, "This step.") \
	X(replug, "This step.") \
	X(vmx, "This step.") \
	X(fork, "This step.") \
	X(exec, "This step.") \
	X(exit, "This step.") \
	X(close, "This step.") \
	X(mmap, "This step.") \
	X(mremap, "This step.") \
	X(set_output, "This step.") \
	X(async, "This step.") \
	X(reset_count, "This step.") \
	X(unmap, "This step.") \
	X(filter, "This step.") \
	X(refresh, "This step.") \
	X(period, "This step.") \
	X(fault, "This step.") \
	X(foreign_nmi, "This step.") \
	X(sweep, "This step.") \
	X(remap, "This step.") \
	X(prctl, "This step.") \
	X(fork_after_exec, "A `fork` step after an `exec` step.") \
	X(second_mapping, "A mapping of an area that is mapped already.") \
	X(later_aux_area, "An AUX area that is mapped after an earlier one has received trace.") \
	X(split_mapping, "An `unmap` or `mremap` step that succeeds on a part of a mapping.") \
	X(stat_switch, "A switch between two tasks that have the same event with `inherit_stat`.") \
	X(stat_swapped, "A task that has been part of an odd number of such switches.") \
	X(cpu_went_down, "A `replug` or a `suspend` step.") \
	X(late_member, "An event with a leader that is opened during or after such a step.") \
	X(unprivileged_task, "A task without privilege that has run.") \
	X(refused_member, "An event with a leader that could not be opened.") \
	X(failed_allocation, "An allocation that fails.") \
	X(throttled, "A THROTTLE record, or an open sampling event whose records are not all read at once.") \
	X(throttled_member, "The same of an event with a leader.") \
	X(truncated, "An AUX record with TRUNCATED.") \
	X(half_full, "A trace that has no more than half of its buffer free now.") \
	X(nearly_full, "A trace that starts with less than a page of room.") \
	X(stop_without_update, "A trace or a counter that is stopped with no flags.") \
	X(stop_in_skid, "An x86 counter that is stopped or moved between an overflow or a record and its interrupt.") \
	X(restart, "An event that is started after some event has stopped.") \
	X(overshoot_at_stop, "An IBS op event that stops with a sample pending, and CurCnt near its period or past it.") \
	X(nmi, "An NMI.") \
	X(nmi_in_start, "An NMI inside a PMU's `start` or `add`.") \
	X(nmi_in_stop, "An NMI inside a PMU's `stop` or `del`.") \
	X(nmi_in_aux_sample, "An NMI inside a PMU's `snapshot_aux`.") \
	X(nmi_in_drain, "An NMI while the counters are off and PEBS records wait.") \
	X(pause_in_start, "A pause inside a PMU's `start`, `add` or `snapshot_aux`.") \
	X(interrupted_vmx, "An NMI, or a call from another CPU, inside a `vmx` step.") \
	X(over_32_bits, "2^32 cycles that have passed.")
/* clang-format on */

enum circumstance {
#define AS_ENUMERATOR(name, meaning) CIRCUMSTANCE_##name,
	CIRCUMSTANCES(AS_ENUMERATOR)
#undef AS_ENUMERATOR
	CIRCUMSTANCE_COUNT
};

/* A bit for each. */
typedef unsigned __int128 circumstance_set;

#define CIRCUMSTANCE(name) ((circumstance_set)1 << CIRCUMSTANCE_##name)

/* Ends with NULL. */
extern const char *const circumstance_names[];

/* The set that holds only this one; or the empty set. */
circumstance_set circumstance_named(const char *name);

#endif
