// SPDX-License-Identifier: GPL-2.0-only
#include "tools/record/symbols.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

static int by_offset(const void *a, const void *b)
{
	const struct file_range *first = a, *second = b;

	return (first->offset > second->offset) - (first->offset < second->offset);
}

/* A function may be in both of a file's tables. */
static void add_symbol(GArray *found, Elf *elf, const GElf_Sym *symbol)
{
	struct file_range range = { .size = symbol->st_size };
	GElf_Shdr section;

	if (!gelf_getshdr(elf_getscn(elf, symbol->st_shndx), &section) ||
	    !(section.sh_flags & SHF_EXECINSTR))
		return;
	range.offset = symbol->st_value - section.sh_addr + section.sh_offset;
	if (g_array_binary_search(found, &range, by_offset, NULL))
		return;
	g_array_append_val(found, range);
	g_array_sort(found, by_offset);
}

static void search(GArray *found, Elf *elf, const char *name)
{
	for (Elf_Scn *table = elf_nextscn(elf, NULL); table; table = elf_nextscn(elf, table)) {
		GElf_Shdr header;
		GElf_Sym symbol;

		if (!gelf_getshdr(table, &header) ||
		    (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
			continue;
		for (int i = 0; gelf_getsym(elf_getdata(table, NULL), i, &symbol); i++)
			if (g_strcmp0(elf_strptr(elf, header.sh_link, symbol.st_name), name) == 0)
				add_symbol(found, elf, &symbol);
	}
}

bool symbols_find(const char *path, const char *name, unsigned int nth, struct file_range *range,
		  GError **error)
{
	g_autoptr(GArray) found = g_array_new(false, false, sizeof(*range));
	const int fd = open(path, O_RDONLY | O_CLOEXEC);
	Elf *elf;

	elf_version(EV_CURRENT);
	elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
	search(found, elf, name);
	elf_end(elf);
	if (fd >= 0)
		close(fd);

	if (!found->len)
		return input_fail(error, "%s has no function %s", path, name);
	if (nth > found->len || (!nth && found->len > 1))
		return input_fail(error, "%s has %u of %s; pick one with #1 to #%u", path,
				  found->len, name, found->len);
	*range = g_array_index(found, struct file_range, nth ? nth - 1 : 0);
	return true;
}
