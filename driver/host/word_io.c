// SPDX-License-Identifier: GPL-2.0-only
/*
 * At the end of every case, libgcov reads and writes all its counts four bytes at a time. A runner
 * has one thread, so modes/coverage.mk sends it here, past stdio's locks and ASan's checks.
 */
#include <stdio.h>

#define WORD 4

size_t read_words(void *data, size_t size, size_t count, FILE *file) __asm__("__wrap_fread");
size_t write_words(const void *data, size_t size, size_t count,
		   FILE *file) __asm__("__wrap_fwrite");

size_t read_words(void *data, size_t size, size_t count, FILE *file)
{
	if (size != WORD || count != 1)
		return fread_unlocked(data, size, count, file);
	for (size_t i = 0; i < WORD; i++) {
		const int byte = getc_unlocked(file);

		if (byte == EOF)
			return 0;
		((unsigned char *)data)[i] = byte;
	}
	return 1;
}

size_t write_words(const void *data, size_t size, size_t count, FILE *file)
{
	if (size != WORD || count != 1)
		return fwrite_unlocked(data, size, count, file);
	for (size_t i = 0; i < WORD; i++)
		if (putc_unlocked(((const unsigned char *)data)[i], file) == EOF)
			return 0;
	return 1;
}
