// SPDX-License-Identifier: GPL-2.0-only
/*
 * The picture has no viewBox. Across, places are percentages, and down, pixels: so it takes any
 * width, and its text keeps its size.
 */
#include "tools/review/report/chart.h"

#include <inttypes.h>
#include <string.h>

#include "tools/util/markup.h"
#include "tools/util/text.h"

#define MAX_REGISTER_LANES 7
#define MAX_NAME_LENGTH 28
#define AXIS_STEPS 4

/* In pixels. */
#define TOP 20
#define LANE_HEIGHT 30
#define FILL_HEIGHT 72
#define AXIS_HEIGHT 24
#define MARK_HEIGHT 14

/* Places are whole hundredths of a percent, which no locale prints with a comma. */
#define FULL 10000
#define PERCENT "%u.%02u%%"
#define AS_PERCENT(place) (place) / 100, (place) % 100

struct chart {
	GString *out;
	const struct moment *moments;
	guint count;
	uint64_t focus_cycle;
	GPtrArray *registers; /* the names of those with a lane of their own, in order */
	bool other_registers;
	unsigned int *places; /* of each moment */
};

guint chart_focus(const GArray *moments)
{
	guint i = 0;

	while (i + 1 < moments->len &&
	       g_array_index(moments, struct moment, i).kind != MOMENT_FAILURE)
		i++;
	return i;
}

static bool is_read(const struct moment *access)
{
	return g_str_has_prefix(access->text, "RDMSR ") || g_str_has_prefix(access->text, "LR ");
}

/* NULL for a register that the models know only by number. */
static char *register_name(const struct moment *access)
{
	const char *space = strchr(access->text, ' ');
	size_t length;

	if (!space || !g_ascii_isalpha(space[1]))
		return NULL;
	length = strspn(space + 1, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
	return length <= MAX_NAME_LENGTH ? g_strndup(space + 1, length) : NULL;
}

/* One past the named lanes if it has none. */
static guint register_lane(const struct chart *chart, const struct moment *access)
{
	g_autofree char *name = register_name(access);
	guint lane;

	if (name && g_ptr_array_find_with_equal_func(chart->registers, name, g_str_equal, &lane))
		return lane;
	return chart->registers->len;
}

/* The registers last used before the failure get the lanes. */
static void choose_lanes(struct chart *chart, guint focus)
{
	for (guint i = 0; i < chart->count; i++) {
		const struct moment *moment = &chart->moments[i <= focus ? focus - i : i];
		g_autofree char *name = NULL;

		if (moment->kind != MOMENT_ACCESS ||
		    register_lane(chart, moment) < chart->registers->len)
			continue;
		name = register_name(moment);
		if (name && chart->registers->len < MAX_REGISTER_LANES)
			g_ptr_array_add(chart->registers, g_steal_pointer(&name));
		else
			chart->other_registers = true;
	}
	g_ptr_array_sort(chart->registers, text_order);
}

/*
 * A handler's accesses are tens of cycles apart, and interrupts millions. So each moment gets room
 * of its own, and a gap adds to that by its logarithm. What has no lane of its own, such as the
 * hundreds of writes at boot, is squeezed.
 */
static unsigned int room_before(const struct chart *chart, guint index)
{
	const struct moment *moment = &chart->moments[index];
	const uint64_t gap = moment->cycle - MIN(moment->cycle, moment[-1].cycle);
	const unsigned int doublings = gap >> 8 ? g_bit_storage(gap >> 8) : 0;
	const bool minor = moment->kind == MOMENT_OTHER || moment->kind == MOMENT_FILL ||
			   (moment->kind == MOMENT_ACCESS &&
			    register_lane(chart, moment) == chart->registers->len);

	/* A failure and the access at fault are in one place, whichever comes first. */
	if (!gap && moment->cycle == chart->focus_cycle && moment[-1].kind != moment->kind)
		return 0;
	return (minor ? 1 : 8) + 4 * doublings;
}

static void place_moments(struct chart *chart)
{
	const unsigned int margin = FULL / 100;
	uint64_t total;

	for (guint i = 1; i < chart->count; i++)
		chart->places[i] = chart->places[i - 1] + room_before(chart, i);
	total = MAX(chart->places[chart->count - 1], 1);
	for (guint i = 0; i < chart->count; i++)
		chart->places[i] =
			margin + (uint64_t)chart->places[i] * (FULL - 2 * margin) / total;
}

/* Returns the top of the next. */
static unsigned int draw_lane(GString *out, unsigned int top, unsigned int height,
			      const char *label)
{
	markup(out,
	       "<line class=\"lane\" x1=\"0\" x2=\"100%%\" y1=\"%u\" y2=\"%u\"/>"
	       "<text class=\"label\" y=\"%u\">%s</text>\n",
	       top + height, top + height, top + LANE_HEIGHT - 3, label);
	return top + height;
}

static void draw_mark(const struct chart *chart, guint index, const char *class, unsigned int top,
		      unsigned int bottom)
{
	const struct moment *moment = &chart->moments[index];
	const unsigned int place = chart->places[index];

	markup(chart->out,
	       "<line class=\"%s\" x1=\"" PERCENT "\" x2=\"" PERCENT "\" y1=\"%u\" y2=\"%u\">"
	       "<title>cycle %" PRIu64 ", cpu %u: %s</title></line>\n",
	       class, AS_PERCENT(place), AS_PERCENT(place), top, bottom, moment->cycle, moment->cpu,
	       moment->text);
}

static unsigned int draw_registers(const struct chart *chart, unsigned int top)
{
	unsigned int next = top;

	for (guint i = 0; i < chart->registers->len; i++)
		next = draw_lane(chart->out, next, LANE_HEIGHT, chart->registers->pdata[i]);
	if (chart->other_registers)
		next = draw_lane(chart->out, next, LANE_HEIGHT, "other registers");
	if (next == top)
		return draw_lane(chart->out, top, LANE_HEIGHT, "no register access");

	for (guint i = 0; i < chart->count; i++) {
		const struct moment *moment = &chart->moments[i];
		unsigned int bottom;

		if (moment->kind != MOMENT_ACCESS)
			continue;
		bottom = top + (register_lane(chart, moment) + 1) * LANE_HEIGHT;
		if (is_read(moment))
			draw_mark(chart, i, "read", bottom - MARK_HEIGHT / 2, bottom);
		else
			draw_mark(chart, i, "write", bottom - MARK_HEIGHT, bottom);
	}
	return next;
}

static bool has_any(const struct chart *chart, enum moment_kind kind)
{
	for (guint i = 0; i < chart->count; i++)
		if (chart->moments[i].kind == kind)
			return true;
	return false;
}

static unsigned int draw_events(const struct chart *chart, unsigned int top, enum moment_kind kind,
				const char *class, const char *label)
{
	const unsigned int bottom = draw_lane(chart->out, top, LANE_HEIGHT, label);

	for (guint i = 0; i < chart->count; i++)
		if (chart->moments[i].kind == kind)
			draw_mark(chart, i, class, bottom - MARK_HEIGHT, bottom);
	return bottom;
}

/* How much of the buffer is free, out of FULL: in SVG, y grows downwards. */
static unsigned int headroom(const struct moment *moment)
{
	if (!moment->capacity)
		return FULL;
	return FULL - FULL * ((double)MIN(moment->fill, moment->capacity) / moment->capacity);
}

/* Before the first reading the fill is not known, and nothing is drawn. */
static unsigned int draw_fill(const struct chart *chart, unsigned int top)
{
	const unsigned int ceiling = top + LANE_HEIGHT - MARK_HEIGHT;
	g_autoptr(GString) steps = g_string_new(NULL);
	unsigned int bottom, start = 0;

	if (!has_any(chart, MOMENT_FILL))
		return draw_lane(chart->out, top, LANE_HEIGHT, "buffer fill: no change");
	bottom = draw_lane(chart->out, top, FILL_HEIGHT, "buffer fill, 0 to 100%");
	for (guint i = 0; i < chart->count; i++) {
		if (chart->moments[i].kind != MOMENT_FILL)
			continue;
		if (!steps->len)
			start = chart->places[i];
		g_string_append_printf(steps, "%s%u%s%u", steps->len ? "H" : "M", chart->places[i],
				       steps->len ? "V" : " ", headroom(&chart->moments[i]));
	}
	markup(chart->out,
	       "<line class=\"full\" x1=\"0\" x2=\"100%%\" y1=\"%u\" y2=\"%u\"/>\n"
	       "<svg y=\"%u\" width=\"100%%\" height=\"%u\" viewBox=\"0 0 %u %u\" "
	       "preserveAspectRatio=\"none\"><path class=\"area\" d=\"%sH%uV%uH%uZ\"/>"
	       "<path class=\"fill\" d=\"%sH%u\"/></svg>\n",
	       ceiling, ceiling, ceiling, bottom - ceiling, FULL, FULL, steps->str, FULL, FULL,
	       start, steps->str, FULL);
	return bottom;
}

/* Keeps a label inside the picture. */
static const char *anchor(unsigned int place)
{
	if (place < FULL / 8)
		return "start";
	return place > FULL - FULL / 8 ? "end" : "middle";
}

/* Only a moment has a known cycle, so a tick goes on one near its even share, or nowhere. */
static void draw_axis(const struct chart *chart, unsigned int top)
{
	for (int step = 0; step <= AXIS_STEPS; step++) {
		const int wanted = step * FULL / AXIS_STEPS;
		guint best = 0;
		unsigned int place;

		for (guint i = 1; i < chart->count; i++)
			if (ABS((int)chart->places[i] - wanted) <
			    ABS((int)chart->places[best] - wanted))
				best = i;
		place = chart->places[best];
		if (ABS((int)place - wanted) > FULL / AXIS_STEPS / 4)
			continue;
		markup(chart->out,
		       "<g class=\"tick%s\"><line x1=\"" PERCENT "\" x2=\"" PERCENT
		       "\" y1=\"%u\" y2=\"%u\"/><text x=\"" PERCENT
		       "\" y=\"%u\" text-anchor=\"%s\">%" PRIu64 "</text></g>\n",
		       step % 2 ? " minor" : "", AS_PERCENT(place), AS_PERCENT(place), top, top + 5,
		       AS_PERCENT(place), top + AXIS_HEIGHT - 6, anchor(place),
		       chart->moments[best].cycle);
	}
	markup(chart->out, "<text class=\"label minor\" y=\"%u\">cycle</text>\n",
	       top + AXIS_HEIGHT - 6);
}

static void draw_failures(const struct chart *chart, guint focus, unsigned int bottom)
{
	const unsigned int place = chart->places[focus];

	for (guint i = 0; i < chart->count; i++)
		if (chart->moments[i].kind == MOMENT_FAILURE)
			draw_mark(chart, i, "failed", TOP - 3, bottom);
	if (chart->moments[focus].kind == MOMENT_FAILURE)
		markup(chart->out,
		       "<text class=\"failed\" x=\"" PERCENT
		       "\" y=\"%u\" text-anchor=\"%s\">failure</text>\n",
		       AS_PERCENT(place), TOP - 8, anchor(place));
}

void chart_draw(GString *out, const GArray *moments)
{
	g_autoptr(GPtrArray) registers = g_ptr_array_new_with_free_func(g_free);
	g_autofree unsigned int *places = g_new0(unsigned int, moments->len);
	g_autoptr(GString) body = g_string_new(NULL);
	const guint focus = chart_focus(moments);
	struct chart chart = {
		.out = body,
		.moments = (const struct moment *)moments->data,
		.count = moments->len,
		.focus_cycle = g_array_index(moments, struct moment, focus).cycle,
		.registers = registers,
		.places = places,
	};
	unsigned int bottom;

	choose_lanes(&chart, focus);
	place_moments(&chart);
	bottom = draw_registers(&chart, TOP);
	bottom = draw_events(&chart, bottom, MOMENT_INTERRUPT, "interrupt",
			     has_any(&chart, MOMENT_INTERRUPT) ? "interrupts" : "interrupts: none");
	if (has_any(&chart, MOMENT_OTHER))
		bottom = draw_events(&chart, bottom, MOMENT_OTHER, "other", "other events");
	bottom = draw_fill(&chart, bottom);
	draw_axis(&chart, bottom);

	markup(out,
	       "<figure class=\"timeline\">\n<svg width=\"100%%\" height=\"%u\" role=\"img\" "
	       "aria-label=\"Timeline of register accesses, interrupts and buffer fill, from cycle "
	       "%" PRIu64 " to %" PRIu64 ". The table below has the same events.\">\n",
	       bottom + AXIS_HEIGHT, chart.moments[0].cycle, chart.moments[chart.count - 1].cycle);
	/* First, so as to hide no mark. */
	chart.out = out;
	draw_failures(&chart, focus, bottom);
	g_string_append(out, body->str);
	markup(out,
	       "</svg>\n<figcaption>A tall mark is a write and a short one a read. Events are "
	       "in order, but not to scale: long gaps are shortened.</figcaption>\n</figure>\n");
}
