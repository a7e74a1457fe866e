// SPDX-License-Identifier: GPL-2.0-only
#include "tools/compare/object_code.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include "tools/util/error.h"

/* Of all that is loaded, but for the build id, which the debugging information goes into. */
static char *hash_code(const char *runner, GError **error)
{
	const int fd = open(runner, O_RDONLY | O_CLOEXEC);
	Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
	g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_MD5);
	bool found = false;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		const Elf_Data *data = elf_rawdata(section, NULL);
		GElf_Shdr header;

		if (!data || !data->d_buf || !gelf_getshdr(section, &header) ||
		    !(header.sh_flags & SHF_ALLOC) || header.sh_type == SHT_NOTE)
			continue;
		g_checksum_update(hash, data->d_buf, (gssize)data->d_size);
		found = true;
	}
	elf_end(elf);
	if (fd >= 0)
		close(fd);
	if (found)
		return g_strdup(g_checksum_get_string(hash));
	cannot_build(error, "cannot read the code of %s", runner);
	return NULL;
}

bool object_code_compare(const char *runner, const char *other, bool *same, GError **error)
{
	g_autofree char *one = NULL, *two = NULL;

	elf_version(EV_CURRENT);
	one = hash_code(runner, error);
	two = one ? hash_code(other, error) : NULL;
	*same = two && g_str_equal(one, two);
	return two;
}
