/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What the tracer tells the recorder about a real program. All processes write to one pipe, in
 * chunks that it takes whole. A chunk is a struct stream_header, then 32-bit words:
 *
 *   - A run: the id of a piece of code, above the number of its instructions that retired. If
 *     details were asked for, a data address of 64 bits follows for each that has an access.
 *   - A message: an enum stream_kind, the number of words that follow, and those.
 *
 * After a run comes another run or STREAM_AT, so a chunk shows where each of its branches went.
 * The tracer has no C library, so nothing here may need one.
 */
#ifndef DRYPMU_CONFORMANCE_RECORD_STREAM_H
#define DRYPMU_CONFORMANCE_RECORD_STREAM_H

#include <stdbool.h>
#include <stdint.h>

#define STREAM_CHUNK_SIZE 4096 /* PIPE_BUF */
#define STREAM_COUNT_BITS 7
#define STREAM_MAX_INSTRUCTIONS ((1U << STREAM_COUNT_BITS) - 1)
#define STREAM_MAX_LENGTH 15 /* of an instruction */
#define STREAM_MAX_PIECE (UINT32_MAX >> STREAM_COUNT_BITS)
#define STREAM_MAX_TEXT 3072
#define STREAM_MAX_STACK (UINT64_C(4) << 30) /* of a process's first thread */

struct stream_header {
	uint32_t size; /* in bytes, with this header */
	int32_t pid;   /* 0 for drypmu itself */
	int32_t tid;
};

enum stream_kind {
	STREAM_AT = 1, /* uint64_t: the next instruction */
	STREAM_PIECE,  /* struct stream_piece; ids count from 1 after each STREAM_START */
	STREAM_START,  /* text: the name of the program that this process has just executed */
	STREAM_NAME,   /* text: the thread's new name */
	STREAM_MAP,    /* struct stream_map, then text: the file, or nothing */
	STREAM_THREAD, /* int32_t: the thread that this one has created */
	/* Parent and child both tell of a fork, in either order. */
	STREAM_FORKED, /* int32_t: the child */
	STREAM_BORN,   /* struct stream_parent */
	STREAM_EXIT,
	STREAM_REAPED, /* struct stream_end, from the parent, which may be drypmu */
	STREAM_CODE, /* struct stream_code, before a piece: with details, or if it is in no file */
	STREAM_UNTRACED, /* text: what the tracer cannot follow */
	STREAM_WARNING,	 /* text */
	STREAM_FAILED,	 /* text: valgrind's last log, as it gives up on this process */

	STREAM_SNAPSHOT, /* these two from drypmu */
	STREAM_STOP,
};

/* Instructions in a row, of which only the last may be a branch. */
struct stream_piece {
	uint64_t address;
	uint8_t exit; /* enum dry_flow_kind; DRY_FLOW_TAKEN for any conditional branch */
	uint8_t count;
	struct stream_instruction {
		uint8_t length;
		uint8_t access; /* enum dry_data_access */
		uint8_t width;
	} instructions[STREAM_MAX_INSTRUCTIONS]; /* only @count are sent */
};

struct stream_code {
	uint64_t address;
	uint32_t size;
	bool unfiled;
	uint8_t bytes[STREAM_MAX_INSTRUCTIONS * STREAM_MAX_LENGTH]; /* only @size are sent */
};

struct stream_map {
	uint64_t start;
	uint64_t size;
	uint64_t offset;
	uint64_t device;
	uint64_t inode;
	bool readable;
	bool writable;
	bool executable;
	bool unfiled; /* there is no file that perf could read it from */
};

struct stream_parent {
	int32_t pid;
	int32_t tid;
};

struct stream_end {
	int32_t pid;
	int32_t signal; /* 0 if it has exited */
};

#define STREAM_ELF_START 20

/* What keeps the tracer from a program whose file begins with @start, or NULL. */
static inline const char *stream_elf_obstacle(const uint8_t start[STREAM_ELF_START])
{
	enum {
		CLASS = 4,
		CLASS_64 = 2,
		MACHINE = 18,
		X86_64 = 62
	};

	if (start[0] != 0x7f || start[1] != 'E' || start[2] != 'L' || start[3] != 'F')
		return 0;
	if (start[CLASS] != CLASS_64)
		return "a 32-bit program";
	return start[MACHINE] == X86_64 && !start[MACHINE + 1] ? 0 : "not an x86-64 program";
}

#endif
