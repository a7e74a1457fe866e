// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/code.h"

#include <string.h>

#include "models/core.h"
#include "sim/memory.h"

struct page {
	uint64_t address;
	uint8_t bytes[SIM_PAGE_SIZE];
};

static GHashTable *new_pages(void)
{
	return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

static void copy_page(void *page, G_GNUC_UNUSED void *value, void *pages)
{
	g_hash_table_add(pages, g_memdup2(page, sizeof(struct page)));
}

static GHashTable *new_copies(void)
{
	return g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_rc_box_release);
}

static void share_copy(void *page, void *copy, void *copies)
{
	g_hash_table_insert(copies, page, g_rc_box_acquire(copy));
}

void code_init(struct code *code)
{
	code->pieces = g_array_new(false, true, sizeof(struct piece));
	code->instructions = g_array_new(false, false, sizeof(struct stream_instruction));
	g_array_set_size(code->pieces, 1); /* ids count from 1 */
	code->pages = new_pages();
	code->copies = new_copies();
}

void code_copy(struct code *code, const struct code *original)
{
	code->pieces = g_array_copy(original->pieces);
	code->instructions = g_array_copy(original->instructions);
	code->pages = new_pages();
	g_hash_table_foreach(original->pages, copy_page, code->pages);
	code->copies = new_copies();
	g_hash_table_foreach(original->copies, share_copy, code->copies);
}

void code_clear(struct code *code)
{
	g_array_unref(code->pieces);
	g_array_unref(code->instructions);
	g_hash_table_unref(code->pages);
	g_hash_table_unref(code->copies);
}

bool code_define(struct code *code, const void *message, size_t size)
{
	struct stream_piece told = { 0 };
	struct piece piece = { .first = code->instructions->len };

	memcpy(&told, message, MIN(size, sizeof(told)));
	if (!told.count || told.count > STREAM_MAX_INSTRUCTIONS || told.exit > DRY_FLOW_FAR)
		return false;
	piece.address = told.address;
	piece.count = told.count;
	piece.exit = told.exit;
	piece.last_length = told.instructions[told.count - 1].length;
	for (unsigned int i = 0; i < told.count; i++)
		piece.size += told.instructions[i].length;
	g_array_append_vals(code->instructions, told.instructions, told.count);
	g_array_append_val(code->pieces, piece);
	return true;
}

static struct page *page_at(const struct code *code, uint64_t address)
{
	address -= address % SIM_PAGE_SIZE;
	return g_hash_table_lookup(code->pages, &address);
}

/* How many of @size bytes lie in the page of @address. */
static size_t in_page(uint64_t address, size_t size)
{
	return MIN(size, SIM_PAGE_SIZE - address % SIM_PAGE_SIZE);
}

void code_write(struct code *code, uint64_t address, const uint8_t *bytes, size_t size)
{
	for (size_t part; size; address += part, bytes += part, size -= part) {
		struct page *page = page_at(code, address);

		if (!page) {
			page = g_new0(struct page, 1);
			page->address = address - address % SIM_PAGE_SIZE;
			g_hash_table_add(code->pages, page);
		}
		part = in_page(address, size);
		memcpy(page->bytes + address % SIM_PAGE_SIZE, bytes, part);
	}
}

void code_read(const struct code *code, uint64_t address, uint8_t *bytes, size_t size)
{
	for (size_t part; size; address += part, bytes += part, size -= part) {
		const struct page *page = page_at(code, address);

		part = in_page(address, size);
		if (page)
			memcpy(bytes, page->bytes + address % SIM_PAGE_SIZE, part);
		else
			memset(bytes, 0, part);
	}
}
