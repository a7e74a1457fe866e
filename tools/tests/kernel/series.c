// SPDX-License-Identifier: GPL-2.0-only
/* Every form in which people have a series gives the same patches. */
#include <string.h>

#include "tools/kernel/series.h"
#include "tools/tests/kernel/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define AUTHOR "Zoë Hacker <zoe@example.org>"
#define GIT_DIFF(path) "diff --git a/" path " b/" path "\n"

static const struct {
	const char *subject;
	const char *change;
	const char *diff;
} commits[] = {
	{ "perf/x86/intel/pt: Mend the naïve check, and say so at such length that the subject folds",
	  "printf 'new pt = 1;\\n\\n\\t/* é */\\n' >" PT_C,
	  GIT_DIFF(PT_C) "--- a/" PT_C "\n+++ b/" PT_C "\n@@ -1 +1,3 @@\n"
			 "-old pt\n+new pt = 1;\n+\n+\t/* é */\n" },
	{ "perf: Go on", "sed -i s/new/newer/ " PT_C "; echo hello >kernel/events/new.c",
	  GIT_DIFF(
		  PT_C) "--- a/" PT_C "\n+++ b/" PT_C "\n@@ -1,3 +1,3 @@\n"
			"-new pt = 1;\n+newer pt = 1;\n \n \t/* é */\n"
			"diff --git a/kernel/events/new.c b/kernel/events/new.c\nnew file mode 100644\n"
			"--- /dev/null\n+++ b/kernel/events/new.c\n@@ -0,0 +1 @@\n+hello\n" },
	{ "net: Drop the dummy", "rm drivers/net/dummy.c",
	  GIT_DIFF(
		  "drivers/net/dummy.c") "deleted file mode 100644\n"
					 "--- a/drivers/net/dummy.c\n+++ /dev/null\n@@ -1 +0,0 @@\n-old dummy\n" },
};

/* The commands below start with the files 0 (the cover letter), 1, 2 and 3, and these functions. */
static const char helpers[] =
	"g() { git -C tree \"$@\"; }\n"
	"g format-patch -q --cover-letter --numbered-files -o .. base\n"
	"recode() { sed '/^$/,$d; /^Content-Transfer/d' $1; "
	"echo \"Content-Transfer-Encoding: $2\"; echo; sed '1,/^$/d' $1 | $3; }\n"
	"quote() { sed 's/=/=3D/g; s/é/=C3=A9/; s/ $/=20/; s/^\\(+new\\)/\\1=\\n/'; }\n"
	"crlf() { sed 's/$/\\r/' \"$@\"; }\n"
	"crlf64() { crlf | base64; }\n"
	"reply() { printf 'From x Mon Sep 17 00:00:00 2001\\nFrom: Al <al@example.org>\\n"
	"Subject: %s [PATCH 1/3] pt\\n\\n' \"$1\"; sed 's/^/> /' 1; echo; }\n"
	"suggest() { reply \"$1\"; echo 'How about this?'; g diff -R base HEAD; }\n"
	"version() { v=$1; shift; sed \"s/^Subject: .PATCH/& $v/\" \"$@\"; }\n"
	"stale() { sed 's/^+new/+stale/' $1; }\n"
	"checkout() { mkdir $1; g archive $2 | tar -xC $1; }\n";

static const struct {
	const char *command;
	const char *words;
	const char *message; /* NULL if there must be none */
} mail_forms[] = {
	{ "true", "1 2 3", NULL },
	{ "true", "3 0 1 2", "left out the cover letter \"[PATCH 0/3] " },
	{ "g format-patch -q -o ../in base; echo x >in/README", "in",
	  "in/README, which has no diff" },
	{ "g format-patch --stdout base >in", "in", NULL },
	{ "g format-patch -N --stdout base >in", "in", NULL },
	{ "g format-patch -k --no-prefix --stdout base >in", "in", NULL },
	{ "g format-patch --attach --stdout base >in", "in", NULL },
	{ "g format-patch --inline --stdout base >in", "in", NULL },
	{ "g format-patch --from='Al <al@example.org>' --stdout base >in", "in", NULL },
	{ "g format-patch --cover-letter --interdiff=base --stdout base >in", "in",
	  "cover letter" },
	{ "g format-patch --subject-prefix='RFC PATCH v6.1' -v3 --stdout base >in", "in", NULL },
	/* As b4 am writes it after a partial new version. */
	{ "{ version '   v2' 1; version 'v1->v2' 2; version '   v2' 3; } | "
	  "sed 's/^From [0-9a-f]\\{40\\} .*/From git@z Thu Jan  1 00:00:00 1970/' >in",
	  "in", NULL },
	/* As lore serves a thread. */
	{ "{ cat 2 0; reply Re:; cat 3 1; } | sed 's/^From [0-9a-fx]* Mon .*/From mboxrd@z Thu Jan  1 "
	  "00:00:00 1970/; s/^---$/>From here on\\n&/' | gzip >in",
	  "in", "left out the reply \"Re: [PATCH 1/3] pt\" from Al <al@example.org>\n" },
	{ "{ cat 1; suggest '[list] RE:'; cat 2 3; } >in", "in", "which has a diff of its own" },
	{ "sed -i 's/^Subject: .PATCH 2.3./& Re:/' 2", "1 2 3", NULL },
	{ "suggest AW: >4", "1 2 3 4", "which has a diff of its own" },
	{ "mkdir -p in/cur in/new in/tmp; sed 1d 1 >in/new/9; sed 1d 2 >in/cur/8:2,S; "
	  "sed 1d 3 >in/cur/7:2,S; cp 0 in/tmp",
	  "in", NULL },
	{ "for n in 1 2 3; do sed '1s/.*/Received: by a\\n\\tfor b/' $n | crlf >$n.eml; done",
	  "2.eml 1.eml 3.eml", NULL },
	{ "cat 1 2 3 | crlf >in", "in", NULL },
	{ "cat 1 2 3 | sed '/^From /!s/$/\\r/' >in", "in", NULL },
	{ "{ printf '\\357\\273\\277'; cat 1 2 3; } >in", "in", NULL },
	{ "cat 1 2 3 | crlf | iconv -f UTF-8 -t UTF-16 >in", "in", NULL },
	{ "cat 1 2 3 | sed 's/ $//' >in", "in", NULL },
	{ "for n in 1 2 3; do recode $n quoted-printable quote; done >in", "in", NULL },
	{ "for n in 1 2 3; do recode $n base64 base64; done >in", "in", NULL },
	{ "for n in 1 2 3; do recode $n base64 crlf64; done >in", "in", NULL },
	{ "{ cat 1 2 3; sed 's,^Subject: .PATCH ./3,Subject: [tip: perf/core,' 1 2; } >in", "in",
	  "left out tip-bot's notice \"[tip: perf/core] perf: Go on\"" },
	{ "cat 1 2 2 3 1 >in", "in", "left out a second copy of \"[PATCH 2/3] perf: Go on\"" },
	{ "{ stale 1; cat 2 3; version RESEND 1; } >in", "in", "left out an earlier copy" },
	{ "{ stale 1; version v3 1 2 3; stale 1 | version v2; cat 2; } >in", "in",
	  "left out \"[PATCH 2/3] perf: Go on\", since there is a v3" },
	{ "{ stale 1 | sed s,1/3,1/4,\\;s/Mend/Fix/; version v2 1 2 3; } >in", "in",
	  "there is a v2" },
	{ "{ stale 1; cat 2 3; version v2 1; } >in", "in",
	  "took \"[PATCH 2/3] perf: Go on\", since v2 has no 2/3" },
	{ "g format-patch -v3 -1 --stdout HEAD~2 >1; g format-patch -2 --stdout >2", "1 2", NULL },
	{ "{ echo '$ cat *'; cat 1 2 3; } >in", "in",
	  "left out the text above the first mail in in, which has no diff" },
	{ "{ echo 'Note: three'; cat 1 2 3 | crlf; } >in", "in", "above the first mail" },
	{ "{ sed 1d 1; cat 2 3; } >in", "in", NULL },
	{ "sed -s 1d 1 2 3 >in", "in", NULL },
	{ "sed -s '1s/^/\\xef\\xbb\\xbf/' 1 2 3 >in", "in", NULL },
	{ "cat 1 2 3 | sed '2,$s/^From [0-9a-f]/$ &/' >in", "in", NULL },
	{ "sed -i 's/^-- $/--/' 1; sed -i 's/^-- $/-\\nTo unsubscribe/' 2; "
	  "sed -i 's/^-- $/---\\n- a note\\n+ another/' 3",
	  "1 2 3", NULL },
	{ "sed -i 's/^-- $/\\n- a note\\n+1\\n/' 1; sed -i 's/^-- $/_____\\n- a list/' 2", "1 2 3",
	  NULL },
	{ "{ cat 1 2 3; sed 's/^+hello/&\\n+world/' 2; } >in", "in", "left out a damaged copy" },
	{ "{ echo '$ git log -p'; g log -p base..; } >in", "in", "above the first commit" },
	{ "g log -p base.. >in", "in", NULL },
	{ "g log -p --stat --reverse --format=fuller base.. >in", "in", NULL },
	{ "g show HEAD~2 >1; g show HEAD~ >2; g show >3", "1 2 3", NULL },
	{ "printf '[mailinfo]\\nquotedCr = nonsense\\n' >.gitconfig", "1 2 3", NULL },
};

/* Each writes the second commit to the file "in", given the trees a and b before and after it. */
static const char *const bare_forms[] = {
	"g diff HEAD~2 HEAD~ >in",
	"g diff --no-prefix HEAD~2 HEAD~ >in",
	"diff -ruN a b >in || true",
	"TZ=EST5 diff -ruN a/ b/ | crlf >in",
	"mv a kernel.orig; mv b kernel; diff -ruN kernel.orig kernel >in || true",
	("cd b; cp ../a/" PT_C " " PT_C ".orig; { diff -u " PT_C ".orig " PT_C
	 "; diff -u /dev/null ./kernel/events/new.c; } >../in || true"),
	"{ echo 'Try this: it helps.'; diff -ruN a b || true; echo Thanks; } >in",
};

static const struct {
	const char *command;
	const char *words;
} refusals[] = {
	{ "cp 0 in", "there is no patch in in\n  left out the cover letter" },
	{ "reply Re: >in", "there is no patch in in\n  left out the reply" },
	{ "sed 's/^Content-Type: .*/&; format=flowed/; s/^Date.*/Content-Type: text\\/plain;"
	  "\\n format=flowed/' 1 >in",
	  "was sent as format=flowed" },
	{ "{ cat 1; sed 's/^+newer /&\\n/' 2; } >in",
	  "\"[PATCH 2/3] perf: Go on\" is damaged: a line of a hunk lacks its" },
	{ "sed 's/^ \\t/\\t/' 2 >in", "changed its white space" },
	{ "sed 's/^+hello/&\\n+world/' 2 >in", "other lines than its heading says" },
	{ "sed 's/^+hello/&\\n \\n+world/' 2 >in", "past its end:\n  +world" },
	{ "sed 's/^+hello/&\\n-world/' 2 >in", "past its end:\n  -world" },
	{ "sed 's/^+hello/&\\n\\n\\tf();\\n-\\tg();/' 2 >in", "past its end:\n  -\tg();" },
	{ "sed 's/^@@ -1,3 +1,3/@@ -1 +1/; s/^ \\t.*/&\\n-/' 2 >in", "past its end:\n  -\n" },
	{ "sed 's/^+hello/&\\x00/' 2 >in", "(a null byte follows) +hello" },
	{ "g diff HEAD~2 HEAD~ | sed 1,3d >in", "this hunk is cut off" },
	{ "sed '/^+newer/q' 2 >in", "ends in the middle" },
	{ "cat 1 2 3 | gzip | head -c 300 >in", "cannot read the patch in: gzip" },
	{ "g diff --color base >in", "in is not a patch" },
	{ "printf 'diff --cc x\\n' >in", "the diff of a merge" },
	{ "g diff --relative=arch/x86 base >in", "from the top of the tree" },
};

static void prepare(const char *command)
{
	make_repository();
	for (size_t i = 0; i < G_N_ELEMENTS(commits); i++)
		commit(commits[i].subject, commits[i].change);
	shell("%s%s", helpers, command);
}

static struct series *read_ok(const char *words)
{
	g_auto(GStrv) list = g_strsplit(words, " ", -1);
	g_autoptr(GError) error = NULL;
	struct series *series = series_read((const char *const *)list, NULL, &error);

	ck_assert_msg(series, "%s", error ? error->message : "");
	return series;
}

static void assert_message(const struct series *series, const char *words)
{
	g_autoptr(GString) all = g_string_new(NULL);

	for (unsigned int i = 0; i < series->notes->len; i++)
		g_string_append_printf(all, "%s\n", (char *)series->notes->pdata[i]);
	ck_assert_msg(words ? strstr(all->str, words) &&
				      !strstr(all->str, "lacks") == !strstr(words, "lacks")
			    : !all->len,
		      "the notes are: %s", all->str);
}

static const struct series_patch *patch_at(const struct series *series, unsigned int index)
{
	return series->patches->pdata[index];
}

TEST_EACH(every_form_of_a_series_gives_the_same, mail_forms)
{
	struct series *series;

	prepare(mail_forms[_i].command);
	series = read_ok(mail_forms[_i].words);
	assert_message(series, mail_forms[_i].message);
	ck_assert_uint_eq(series->patches->len, G_N_ELEMENTS(commits));
	for (unsigned int i = 0; i < G_N_ELEMENTS(commits); i++) {
		ck_assert_str_eq(patch_at(series, i)->diff->str, commits[i].diff);
		ck_assert_str_eq(patch_at(series, i)->subject, commits[i].subject);
		ck_assert_str_eq(patch_at(series, i)->author, AUTHOR);
		ck_assert(series_patch_is_built(patch_at(series, i)) == (i < 2));
	}
	series_free(series);
}

TEST_EACH(every_form_of_a_diff_gives_the_same, bare_forms)
{
	g_autofree char *command =
		g_strconcat("checkout a HEAD~2; checkout b HEAD~; ", bare_forms[_i], NULL);
	struct series *series;

	prepare(command);
	series = read_ok("./in");
	ck_assert_uint_eq(series->patches->len, 1);
	ck_assert_str_eq(patch_at(series, 0)->diff->str, commits[1].diff);
	ck_assert_str_eq(patch_at(series, 0)->subject, "in");
	ck_assert_ptr_null(patch_at(series, 0)->author);
}

TEST(diff_marks_a_deleted_file_by_its_time)
{
	prepare("checkout a HEAD~; checkout b HEAD; TZ=EST5 diff -ruN a b >in || true");
	ck_assert_str_eq(patch_at(read_ok("in"), 0)->diff->str, commits[2].diff);
}

TEST(gaps_are_named)
{
	prepare("cat 1 3 >in");
	assert_message(read_ok("in"), "it lacks 2/3\n");
	assert_message(read_ok("3"), "it lacks 1/3 to 2/3\n");
}

TEST(reply_that_is_given_alone_is_taken)
{
	prepare("suggest Re: >in; { echo 'Look at this'; cat in; } >noted");
	ck_assert(strstr(patch_at(read_ok("in"), 0)->diff->str, "\n+old pt\n"));
	ck_assert(strstr(patch_at(read_ok("noted"), 0)->diff->str, "\n+old pt\n"));
}

TEST(diff_above_the_first_mail_is_a_patch)
{
	struct series *series;

	prepare("{ g diff base HEAD~2; cat 2 3; } >in");
	series = read_ok("in");
	ck_assert_uint_eq(series->patches->len, G_N_ELEMENTS(commits));
	for (unsigned int i = 0; i < G_N_ELEMENTS(commits); i++)
		ck_assert_str_eq(patch_at(series, i)->diff->str, commits[i].diff);
}

TEST(patches_in_a_reply_stay_in_it)
{
	prepare("{ cat 1; reply Re:; sed 's/^From />&/' 2 3; } >in");
	ck_assert_uint_eq(read_ok("in")->patches->len, 1);
}

#define MAIL(author, subject, headers, path, hunk)                                         \
	"From x Mon Sep 17 00:00:00 2001\nFrom: " author "@example.org\nSubject: " subject \
	"\n" headers "\n--- a/" path "\n+++ b/" path "\n@@ -1,3 +1,3 @@\n" hunk
#define IN_START(old, new) " start_the_trace();\n-" old "\n+" new "\n }\n"
#define IN_STOP " stop_the_trace();\n-a\n+b\n }\n"

/* Each follows a patch "Clear" that turns "a" into "b" in start. */
static const struct {
	const char *mail;
	bool is_new_version;
} second_mails[] = {
	{ MAIL("al", "[PATCH v2] Clear", "", CORE_C, IN_STOP), true },
	{ MAIL("bo", "[PATCH v2] Clear", "", PT_C, IN_STOP), true },
	{ MAIL("bo", "[PATCH v2] Clear", "", CORE_C, IN_STOP), false },
	{ MAIL("al", "[PATCH v2] Reset", "", PT_C, IN_START("a", "c")), true },
	{ MAIL("al", "[PATCH v2] Reset", "", PT_C, IN_START("b", "c")), false },
	{ MAIL("al", "[PATCH v2] Reset", "", PT_C, IN_STOP), false },
	{ MAIL("al", "[PATCH v2 1/2] Reset", "", CORE_C, IN_START("a", "c")), false },
	{ MAIL("al", "[PATCH v2] Reset", "In-Reply-To: <1@x>\n", PT_C, IN_STOP), true },
};

TEST_EACH(only_the_same_work_is_a_new_version, second_mails)
{
	put("1", MAIL("al", "[PATCH 1/2] Clear", "Message-Id: <1@x>\n", PT_C, IN_START("a", "b")));
	put("2", second_mails[_i].mail);
	shell("cat 1 2 >in");
	ck_assert_uint_eq(read_ok("in")->patches->len, second_mails[_i].is_new_version ? 1 : 2);
}

TEST(subject_is_one_printable_line)
{
	put("in", "From: a@example.org\nSubject: =?ISO-8859-1?Q?=E9=1B[2J?= \xff\n\n" DIFF(
			  PT_C, "a", "b"));
	ck_assert_str_eq(patch_at(read_ok("in"), 0)->subject, "é?[2J \uFFFD");
}

TEST_EACH(bad_input_is_explained, refusals)
{
	g_autoptr(GError) error = NULL;

	prepare(refusals[_i].command);
	ck_assert_ptr_null(series_read((const char *const[]){ "in", NULL }, NULL, &error));
	ck_assert_msg(g_error_matches(error, KERNEL_ERROR, KERNEL_ERROR_BAD_INPUT) &&
			      strstr(error->message, refusals[_i].words),
		      "%d: %s", error->code, error->message);
}
