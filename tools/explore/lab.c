// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/lab.h"

#include "conformance/suite/selection.h"
#include "tools/explore/cause.h"
#include "tools/progress.h"
#include "tools/run/site.h"

/* More than a case makes, unless a patch has made its runner rave. */
#define MAX_COMPLAINTS 300

struct session {
	struct lab *lab;
	struct experiment *experiments;
};

struct lab *lab_new(const struct kernel_build *build, const char *runner, unsigned int jobs)
{
	struct lab *lab = g_new(struct lab, 1);

	lab->runner = runner;
	lab->launcher = launcher_for(build);
	lab->pool = pool_new(&lab->launcher.launcher, runner, jobs);
	lab->sites = sites_new(runner);
	lab->jobs = jobs;
	return lab;
}

void lab_free(struct lab *lab)
{
	if (!lab)
		return;
	sites_free(lab->sites);
	pool_free(lab->pool);
	g_free(lab);
}

static void free_complaint(void *data)
{
	struct complaint *complaint = data;

	g_free(complaint->check);
	g_free(complaint->text);
	g_free(complaint->cause);
	g_free(complaint->outline);
	g_free(complaint);
}

static void clear_experiment(void *data)
{
	struct experiment *experiment = data;

	g_ptr_array_unref(experiment->complaints);
	g_free(experiment->edges);
}

static void fill_job(void *data, size_t index, struct job *job)
{
	const struct experiment *experiment = &((struct session *)data)->experiments[index];
	const struct sketch *sketch = experiment->sketch;
	const struct vector_case vector = { .json = sketch->json };

	job->vector = sketch->json;
	job->seed = sketch->seed;
	job->edges = experiment->edges;
	trial_core_types(&(struct trial){ &vector, sketch->profile }, job->core_types);
}

static void take_remark(void *data, size_t index, const struct remark *remark)
{
	const struct session *session = data;
	const struct experiment *experiment = &session->experiments[index];
	struct complaint *complaint;
	const char *site;

	if (remark->kind == REMARK_LOG && experiment->edges)
		edges_take_remark(experiment->edges, remark);
	if ((remark->kind != REMARK_FAILURE && remark->kind != REMARK_ERROR) ||
	    experiment->complaints->len == MAX_COMPLAINTS)
		return;
	site = sites_find(session->lab->sites, remark);
	complaint = g_new(struct complaint, 1);
	*complaint = (struct complaint){
		.is_error = remark->kind == REMARK_ERROR,
		.check = g_strdup(remark->check),
		.point = remark->point.number,
		.text = g_strdup(remark->text),
		.cause = cause_of(remark, site),
		.outline = cause_outline(remark, site),
	};
	g_ptr_array_add(experiment->complaints, complaint);
}

static void end_job(G_GNUC_UNUSED void *data, G_GNUC_UNUSED size_t index)
{
	progress_tick();
}

GArray *lab_run(struct lab *lab, const GPtrArray *sketches, bool with_edges)
{
	GArray *experiments = g_array_new(false, false, sizeof(struct experiment));
	struct session session = { .lab = lab };

	g_array_set_clear_func(experiments, clear_experiment);
	for (guint i = 0; i < sketches->len; i++) {
		const struct experiment experiment = {
			.sketch = sketches->pdata[i],
			.complaints = g_ptr_array_new_with_free_func(free_complaint),
			.edges = with_edges ? g_new0(struct edges, 1) : NULL,
		};

		g_array_append_val(experiments, experiment);
	}
	session.experiments = (struct experiment *)experiments->data;
	pool_run(lab->pool,
		 &(struct batch){ sketches->len, fill_job, take_remark, end_job, &session });
	return experiments;
}
