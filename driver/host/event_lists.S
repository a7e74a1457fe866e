/* SPDX-License-Identifier: GPL-2.0-only */
/* What pack-event-lists has written, as a string. */
	.section .rodata
	.globl host_event_lists
host_event_lists:
	.incbin "build/event-lists"
	.byte 0

	.section .note.GNU-stack, "", @progbits
