// SPDX-License-Identifier: GPL-2.0-only
#include "tools/compare/site.h"

#include <stdbool.h>
#include <string.h>

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <glib.h>

/* Frames outside a function with this prefix belong to the code that was interrupted. */
#define INTERRUPT_ENTRY "shim_interrupt"

/* The source lines of one address, one for each function that is inlined there. */
struct frame_info {
	GArray *places; /* struct place, innermost first */
	bool final;	/* outer frames do not matter */
};

struct sites {
	struct locator locator;
	char *runner;
	Dwfl *dwfl;
	Dwfl_Module *module;
	GHashTable *by_address; /* by address */
};

/* The runner holds its own DWARF. libdw's usual search could end at a debuginfod server. */
static int find_no_debuginfo(G_GNUC_UNUSED Dwfl_Module *module, G_GNUC_UNUSED void **data,
			     G_GNUC_UNUSED const char *name, G_GNUC_UNUSED Dwarf_Addr base,
			     G_GNUC_UNUSED const char *file, G_GNUC_UNUSED const char *link,
			     G_GNUC_UNUSED GElf_Word crc, G_GNUC_UNUSED char **found)
{
	return -1;
}

static void read_runner(struct sites *sites)
{
	static const Dwfl_Callbacks callbacks = {
		.find_debuginfo = find_no_debuginfo,
		.section_address = dwfl_offline_section_address,
	};

	sites->dwfl = dwfl_begin(&callbacks);
	sites->module = dwfl_report_offline(sites->dwfl, "runner", sites->runner, -1);
	dwfl_report_end(sites->dwfl, NULL, NULL);
}

/* One by one, because clang writes no index of addresses. */
static Dwarf_Die *find_unit(Dwfl_Module *module, Dwarf_Addr address)
{
	Dwarf_Die *unit = NULL;
	Dwarf_Addr bias;

	do
		unit = dwfl_module_nextcu(module, unit, &bias);
	while (unit && dwarf_haspc(unit, address) <= 0);
	return unit;
}

/* Appends the functions within @scope that hold @address, outermost first. */
static void list_functions(Dwarf_Die *scope, Dwarf_Addr address, GArray *functions)
{
	Dwarf_Die child;

	for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
		const int tag = dwarf_tag(&child);

		if (dwarf_haspc(&child, address) <= 0)
			continue;
		if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine)
			g_array_append_val(functions, child);
		list_functions(&child, address, functions);
		return;
	}
}

/* @file's path within the kernel tree, if it is one that can be a site. */
static const char *kernel_path(const char *file)
{
	if (!file)
		return NULL;
	while (g_str_has_prefix(file, "./"))
		file += strlen("./");
	if (!g_str_has_prefix(file, "src/arch/") && !g_str_has_prefix(file, "src/kernel/"))
		return NULL;
	if (strstr(file, "/lib/") || strstr(file, "/locking/"))
		return NULL;
	return g_str_has_suffix(file, ".c") ? file + strlen("src/") : NULL;
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word number = 0;

	dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
	return number;
}

static void add_place(GArray *places, const char *file, unsigned int line, const char *function)
{
	g_autofree char *text = g_strdup_printf("%s:%u %s", file, line, function);
	const struct place place = { g_intern_string(file), g_intern_string(function), line,
				     g_intern_string(text) };

	g_array_append_val(places, place);
}

static void search_unit(Dwarf_Die *unit, Dwarf_Addr address, struct frame_info *frame_info)
{
	g_autoptr(GArray) functions = g_array_new(false, false, sizeof(Dwarf_Die));
	Dwarf_Line *row = dwarf_getsrc_die(unit, address);
	const char *file = dwarf_linesrc(row, NULL, NULL);
	Dwarf_Files *files = NULL;
	int line = 0;

	dwarf_lineno(row, &line);
	dwarf_getsrcfiles(unit, &files, NULL);
	list_functions(unit, address, functions);
	for (guint i = functions->len; i-- > 0;) {
		Dwarf_Die *function = &g_array_index(functions, Dwarf_Die, i);
		const char *name = dwarf_diename(function);
		const char *path = kernel_path(file);

		if (name && g_str_has_prefix(name, INTERRUPT_ENTRY)) {
			frame_info->final = true;
			return;
		}
		if (name && path)
			add_place(frame_info->places, path, line, name);
		file = dwarf_filesrc(files, number_of(function, DW_AT_call_file), NULL, NULL);
		line = number_of(function, DW_AT_call_line);
	}
}

static struct frame_info *look_up(Dwfl_Module *module, Dwarf_Addr address)
{
	struct frame_info *frame_info = g_new0(struct frame_info, 1);
	Dwarf_Die *unit = find_unit(module, address);
	const char *symbol = dwfl_module_addrname(module, address);

	frame_info->places = g_array_new(false, false, sizeof(struct place));
	if (unit)
		search_unit(unit, address, frame_info);
	/* Assembly has a symbol, but no DWARF. */
	frame_info->final |= symbol && g_str_has_prefix(symbol, INTERRUPT_ENTRY);
	return frame_info;
}

static unsigned int find(struct locator *locator, const struct stack *stack, struct place *places,
			 unsigned int room)
{
	struct sites *sites = (struct sites *)locator;
	unsigned int found = 0;

	if (stack->count && !sites->dwfl)
		read_runner(sites);
	for (unsigned int i = 0; sites->module && i < stack->count && found < room; i++) {
		/* A return address may already belong to the next line. */
		const uintptr_t call = stack->frames[i] - 1;
		struct frame_info *frame_info =
			g_hash_table_lookup(sites->by_address, (void *)call);

		if (!frame_info) {
			frame_info = look_up(sites->module, call);
			g_hash_table_insert(sites->by_address, (void *)call, frame_info);
		}
		for (guint j = 0; j < frame_info->places->len && found < room; j++)
			places[found++] = g_array_index(frame_info->places, struct place, j);
		if (frame_info->final)
			break;
	}
	return found;
}

static void free_frame_info(void *data)
{
	g_array_unref(((struct frame_info *)data)->places);
	g_free(data);
}

struct locator *sites_new(const char *runner)
{
	struct sites *sites = g_new(struct sites, 1);

	*sites = (struct sites){
		.locator = { find },
		.runner = g_strdup(runner),
		.by_address = g_hash_table_new_full(NULL, NULL, NULL, free_frame_info),
	};
	return &sites->locator;
}

void sites_free(struct locator *locator)
{
	struct sites *sites = (struct sites *)locator;

	dwfl_end(sites->dwfl);
	g_hash_table_unref(sites->by_address);
	g_free(sites->runner);
	g_free(sites);
}
