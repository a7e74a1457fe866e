/* SPDX-License-Identifier: GPL-2.0-or-later */
/* This process's end of the stream. Valgrind runs one thread at a time, so one chunk serves all. */
#ifndef DRYPMU_TOOLS_RECORD_TRACER_CHANNEL_H
#define DRYPMU_TOOLS_RECORD_TRACER_CHANNEL_H

#include <pub_tool_basics.h>

#include "conformance/record/stream.h"

/* Generated code writes runs here, and moves it on. */
extern UChar *channel_cursor;

/* Without a reader, or once it has gone, the program runs on and all is thrown away. */
void channel_open(const HChar *path, ULong inode);
/* The cursor has to be at most this for @size bytes of runs to fit. */
const UChar *channel_limit(SizeT size);
void channel_flush(void);

/* What follows is about the thread that is running. */
void channel_follow_thread(void);
/* Call it after a thread's exit or in a new child, where valgrind's thread id may be reused. */
void channel_forget_thread(void);
/* The ids under which the last chunk was sent. */
struct stream_parent channel_sender(void);

/* @text follows the @size bytes of @data, unless it is NULL. */
void channel_send(enum stream_kind kind, const void *data, SizeT size, const HChar *text);
/* Goes ahead of what is not yet flushed, so it may be sent in the middle of a series of runs. */
void channel_send_urgent(enum stream_kind kind, const HChar *text);
/* Ends a series of runs. There is always room for it. */
void channel_send_place(Addr next);

#endif
