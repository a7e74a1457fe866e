/* SPDX-License-Identifier: GPL-2.0-only */
/* Every monitor, in the order in which they hear of an event. */
MONITOR(faults)
MONITOR(aux)
MONITOR(aux_samples)
MONITOR(wakeups)
MONITOR(pt_state)
MONITOR(trace_state)
MONITOR(trace_coverage)
MONITOR(pt_flow)
MONITOR(bts_flow)
MONITOR(census)
MONITOR(counted) /* before the two that build on it */
MONITOR(sample_period)
MONITOR(arc_state)
/* The IBS monitors stay between these two. */
MONITOR(ibs_before)
MONITOR(ibs_state)
MONITOR(ibs_sample)
MONITOR(ibs_period)
MONITOR(ibs_bias)
MONITOR(nmi_ibs)
MONITOR(ibs_after)
