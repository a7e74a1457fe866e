// SPDX-License-Identifier: GPL-2.0-only
#include "tools/tests/review/report/sample.h"

#define TIMES_10(text) text text text text text text text text text text
#define MOMENT(what, when, words, where) \
	((struct moment){                \
		.kind = MOMENT_##what, .cycle = when, .cpu = 1, .text = words, .site = where })

const char *const hostile_texts[] = {
	"</title></style></pre></svg></script><script>alert(1)</script><img src=x onerror=alert(1)>",
	"]]> <!-- \" onmouseover=\"alert(1)\" ' &amp; &#x202e; &#x \\ %s %n",
	"\x1b[2J\x1b]0;title\a\r\b\f\x7f\xc2\x9b \xe2\x80\xae \xe2\x80\xac \xe2\x81\xa7 \xe2\x81\xa9 "
	"\xe2\x80\xa8 \xef\xbf\xbf",
	"x\n---\n-- \ndiff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +1 @@\nIndex: x\n> x\nFrom x",
	"x\n-- >8 --\n------ 8< ------\n>%>%>%>%>%\n - - - - %< - - - -\nReviewed-by: A <a@b.example>",
	"---",
	"-------------------------------- >8 --------------------------------",
	TIMES_10(TIMES_10("Zo\xc3\xab \xe6\xbc\xa2\xe5\xad\x97 e\xcc\x81 \xd7\x90\xd7\x91\t")),
	TIMES_10(TIMES_10("a_long_word_")),
	"",
	NULL,
};

static GPtrArray *reviews;

static GPtrArray *array_of(const char *const *strings)
{
	GPtrArray *array = g_ptr_array_new();

	for (; *strings; strings++)
		g_ptr_array_add(array, (char *)*strings);
	return array;
}

struct review *sample_review(void)
{
	struct review *review = g_new(struct review, 1);

	*review = (struct review){
		.release = "6.12.1",
		.source = "linux-source-6.12.tar.xz",
		.profiles = array_of(STRINGS("skylake", "zen4")),
		.seed = 7,
		.sandboxed = true,
		.notes = g_ptr_array_new(),
		.patches = g_ptr_array_new(),
	};
	if (!reviews)
		reviews = g_ptr_array_new();
	g_ptr_array_add(reviews, review);
	return review;
}

struct review_patch *add_patch(struct review *review, const char *subject,
			       enum review_verdict verdict)
{
	const bool ran = verdict != REVIEW_NOT_BUILT_HERE && verdict != REVIEW_BREAKS_BUILD;
	struct review_patch *patch = g_new(struct review_patch, 1);

	*patch = (struct review_patch){
		.subject = (char *)subject,
		.verdict = verdict,
		.failures = g_ptr_array_new(),
		.errors = g_ptr_array_new(),
		.excused = g_ptr_array_new(),
		.still_failing = g_ptr_array_new(),
		.fixes = g_ptr_array_new(),
		.files = g_ptr_array_new(),
		.cases_run = ran ? 900 : 0,
		.cases_identical = ran ? 900 : 0,
		.differences = g_ptr_array_new(),
		.warnings = g_ptr_array_new(),
	};
	g_ptr_array_add(review->patches, patch);
	return patch;
}

struct changed_file *add_file(struct review_patch *patch, const char *path, unsigned int first,
			      const char *shape)
{
	static const struct changed_line lines[] = {
		['@'] = { '@', .text = "@@ static int example(struct thing *thing)" },
		[' '] = { ' ', .text = "\tthing->count++;" },
		['-'] = { '-', .text = "\tif (thing->size > limit)" },
		['d'] = { '-', .text = "\tthing->size = 0;", .status = LINE_RAN },
		['t'] = { '+', .text = "\tEVENT(0x3c, 1),", .status = LINE_TABLE },
		['c'] = { '+', .text = "\t/* A comment. */", .status = LINE_NO_CODE },
		['r'] = { '+',
			  .text = "\tif (thing->size >= limit && !(thing->flags & THING_MAY_GROW))",
			  .status = LINE_RAN },
		['n'] = { '+', .text = "\t\treturn -EINVAL;", .status = LINE_NOT_RUN },
		['x'] = { '+', .text = "\tsome_other_configuration(thing);",
			  .status = LINE_NOT_COMPILED },
	};
	struct changed_file *file = g_new0(struct changed_file, 1);

	file->path = (char *)path;
	file->lines = g_array_new(FALSE, FALSE, sizeof(struct changed_line));
	g_array_append_val(file->lines, lines['@']);
	for (; *shape; shape++) {
		struct changed_line line = lines[(unsigned char)*shape];

		line.number = line.sign == '-' ? first : first++;
		g_array_append_val(file->lines, line);
	}
	g_ptr_array_add(patch->files, file);
	return file;
}

struct explanation *sample_explanation(const char *const *lines, const char *command)
{
	const struct explanation explanation = { array_of(lines), g_ptr_array_new(), 0,
						 (char *)command };

	return g_memdup2(&explanation, sizeof(explanation));
}

static struct explanation *general_protection(void)
{
	return sample_explanation(
		STRINGS("FAIL " MTC_CASE " cycle 16830, cpu 1",
			PT_C ":428 pt_config_start: WRMSR IA32_RTIT_CTL "
			     "{TraceEn User ToPA MTCEn BranchEn} raised #GP",
			"PT-GP-08 (manual): MTCEn needs CPUID.14H.0:EBX[3] (pt.mtc), which is 0"),
		"drypmu run pt/caps/mtc-if-no-mtc --cpu skylake --patch 'my patches/0001.patch' --log");
}

struct review_failure *add_failure(GPtrArray *failures, struct explanation *explanation,
				   const char *const *cases)
{
	struct review_failure *failure = g_new0(struct review_failure, 1);

	failure->explanation = explanation ?: general_protection();
	failure->cases = array_of(cases);
	failure->timeline = g_array_new(FALSE, FALSE, sizeof(struct moment));
	g_ptr_array_add(failures, failure);
	return failure;
}

void add_moment(struct review_failure *failure, struct moment moment)
{
	g_array_append_val(failure->timeline, moment);
}

struct review_fix *add_fix(struct review_patch *patch, const char *finding, const char *about,
			   const char *const *cases)
{
	struct review_fix *fix = g_new(struct review_fix, 1);

	*fix = (struct review_fix){ FIX_WHOLE, (char *)finding, (char *)about, array_of(cases),
				    g_ptr_array_new() };
	g_ptr_array_add(patch->fixes, fix);
	return fix;
}

void add_difference(struct review_patch *patch, struct review_difference difference,
		    const char *const *cases)
{
	difference.cases = array_of(cases);
	if (difference.kind != DIFFERENCE_SYSFS)
		patch->cases_identical -= difference.cases->len;
	g_ptr_array_add(patch->differences, g_memdup2(&difference, sizeof(difference)));
}

/* Three times, the buffer fills and a handler runs. The last one faults. */
static void add_overflows(struct review_failure *failure)
{
	static const struct moment handler[] = {
		{ MOMENT_INTERRUPT, .text = "ToPA PMI" },
		{ MOMENT_INTERRUPT, .text = "interrupt: nmi" },
		{ MOMENT_ACCESS, .text = "RDMSR IA32_PERF_GLOBAL_STATUS {TraceToPAPMI}",
		  .site = "arch/x86/events/intel/core.c:2493 intel_pmu_get_status" },
		{ MOMENT_ACCESS, .text = "WRMSR IA32_RTIT_CTL {User ToPA BranchEn}",
		  .site = PT_C ":578 pt_config_stop" },
		{ MOMENT_ACCESS,
		  .text = "RDMSR IA32_RTIT_OUTPUT_MASK_PTRS {LowerMask=0x7f OutputOffset=80}",
		  .site = PT_C ":999 pt_read_offset" },
		{ MOMENT_ACCESS, .text = "WRMSR 0x680 0" },
		{ MOMENT_OTHER, .text = "wakeup of the reader" },
		{ MOMENT_ACCESS, .text = "WRMSR IA32_RTIT_CTL {TraceEn User ToPA MTCEn BranchEn}",
		  .site = PT_C ":428 pt_config_start" },
	};
	struct moment fill = { MOMENT_FILL, .cpu = 1, .text = "the fill changes",
			       .capacity = 16384 };
	uint64_t cycle = 14000;

	for (int round = 0; round < 3; round++) {
		for (int step = 0; step <= 4; step++) {
			fill.cycle = cycle += 12000;
			fill.fill = step * 1024 * (round + 2);
			add_moment(failure, fill);
		}
		for (size_t i = 0; i < G_N_ELEMENTS(handler); i++) {
			struct moment moment = handler[i];

			moment.cycle = cycle += 43;
			moment.cpu = 1;
			add_moment(failure, moment);
		}
	}
	add_moment(failure, MOMENT(FAILURE, cycle, "WRMSR IA32_RTIT_CTL raised #GP",
				   PT_C ":428 pt_config_start"));
	add_moment(failure, MOMENT(OTHER, cycle + 500, "switch to idle", NULL));
	failure->moments_omitted = 180;
}

static void add_failing_patch(struct review *review)
{
	struct review_patch *patch =
		add_patch(review,
			  "perf/x86/intel/pt: Simplify the check of the timing packets' "
			  "capabilities",
			  REVIEW_FAILS);

	patch->author = "A. Developer <a@example.org>";
	add_file(patch, PT_C, 807, "  -crrnr n xx ");
	add_overflows(
		add_failure(patch->failures, NULL,
			    STRINGS(MTC_CASE, "pt/caps/mtc-if-no-mtc [broadwell]",
				    "pt/caps/mtc-period [broadwell]", "pt/caps/all [broadwell]")));
	add_failure(patch->excused, NULL, STRINGS("pt/flow/long [skylake]"));
	add_failure(patch->still_failing, NULL, STRINGS("pt/a [skylake]", "pt/b [skylake]"));
	add_difference(patch,
		       (struct review_difference){
			       DIFFERENCE_REGISTERS, "IA32_RTIT_CTL: MTCFreq 3 -> 0",
			       .before = { "WRMSR IA32_RTIT_CTL {TraceEn OS User ToPA MTCEn TSCEn "
					   "BranchEn MTCFreq=3}",
					   PT_C ":428 pt_config_start" },
			       .after = { "WRMSR IA32_RTIT_CTL {TraceEn OS User ToPA MTCEn TSCEn "
					  "BranchEn}",
					  PT_C ":431 pt_config_start" } },
		       STRINGS("pt/timing/mtc [skylake]", "pt/timing/cyc [skylake]"));
	g_ptr_array_add(patch->warnings,
			PT_C ":812: warning: unused variable 'allowed' [-Wunused-variable]");
}

struct review *sample_series(void)
{
	struct review *review = sample_review();
	struct review_patch *patch;

	g_ptr_array_add(review->notes, "left out the cover letter and 2 replies");
	patch = add_patch(review, "perf/x86/intel/bts: Free the buffer", REVIEW_GOOD);
	add_file(patch, "arch/x86/events/intel/bts.c", 90, " rr ");
	add_fix(patch, "bts-leak", "A buffer outlives its event.", STRINGS("bts/a/b [skylake]"));
	add_failing_patch(review);
	add_file(add_patch(review, "perf/x86/amd/ibs: Handle an error", REVIEW_NOT_RUN),
		 "arch/x86/events/amd/ibs.c", 300, " nn ");
	add_file(add_patch(review, "perf docs: Describe it", REVIEW_NOT_BUILT_HERE),
		 "tools/perf/Documentation/perf-intel-pt.txt", 10, " xx x ");
	patch = add_patch(review, "perf/core: Use a new service", REVIEW_CANNOT_JUDGE);
	add_file(patch, "kernel/events/core.c", 40, " r ");
	add_failure(
		patch->errors,
		sample_explanation(STRINGS("ERROR core/a/b [zen4]", "the shim lacks kfoo()"), NULL),
		STRINGS("core/a/b [zen4]"));
	patch = add_patch(review, "perf/x86/intel/pt: Rename a member", REVIEW_BREAKS_BUILD);
	add_file(patch, PT_C, 20, " -r ");
	patch->problem =
		PT_C ":21:14: error: 'struct thing' has no member named 'size'\n"
		     "   21 |     if (thing->size >= limit && !(thing->flags & THING_MAY_GROW)"
		     " && more)\n"
		     "      |              ^~\n";
	return review;
}

static void add_hostile_failure(GPtrArray *failures, char *text)
{
	struct review_failure *failure = add_failure(
		failures, sample_explanation(STRINGS(text, text, text), NULL), STRINGS(text, text));

	g_ptr_array_add(failure->explanation->further, text);
	for (enum moment_kind kind = 0; kind <= MOMENT_FAILURE; kind++)
		add_moment(failure,
			   (struct moment){ kind, 3, UINT64_MAX - kind, text, text, .fill = 1 });
	add_moment(failure, MOMENT(ACCESS, 0, g_strconcat("WRMSR ", text, NULL), text));
}

struct review *sample_hostile(const char *hostile)
{
	struct review *review = sample_review();
	char *text = (char *)hostile;

	review->release = review->source = review->profiles->pdata[0] = text;
	g_ptr_array_add(review->notes, text);
	for (enum review_verdict verdict = 0; verdict <= REVIEW_BREAKS_BUILD; verdict++) {
		struct review_patch *patch = add_patch(review, text, verdict);
		struct changed_file *file = add_file(patch, text, 1, " -crnx");

		patch->author = file->note = text;
		patch->problem = verdict == REVIEW_BREAKS_BUILD ? text : NULL;
		for (guint i = 0; i < file->lines->len; i++)
			g_array_index(file->lines, struct changed_line, i).text = text;
		g_ptr_array_add(patch->warnings, text);
		if (verdict != REVIEW_FAILS)
			continue;
		add_hostile_failure(patch->failures, text);
		add_hostile_failure(patch->errors, text);
		add_failure(patch->excused, sample_explanation(STRINGS("FAIL", text), text),
			    STRINGS(text));
		add_failure(patch->still_failing, sample_explanation(STRINGS("FAIL", text), text),
			    STRINGS(text));
		for (enum fix_kind kind = 0; kind < FIX_KINDS; kind++) {
			struct review_fix *fix = add_fix(patch, text, text, STRINGS(text));

			fix->kind = kind;
			g_ptr_array_add(fix->detail, text);
		}
		add_difference(
			patch,
			(struct review_difference){
				DIFFERENCE_ERRNO, text, { text, text }, .after = { text, text } },
			STRINGS(text));
	}
	return review;
}
