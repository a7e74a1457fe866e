/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Register layouts under the manual's names: one table serves the model, vectors and the log. */
#ifndef DRYPMU_MODELS_REGISTER_H
#define DRYPMU_MODELS_REGISTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct dry_field {
	const char *name;
	uint64_t mask;
	bool is_address; /* written and shown in place, not shifted down */
};

struct dry_register {
	const char *name;
	uint32_t address;
	const struct dry_field *fields; /* ends with a NULL name; NULL for a plain number */
};

/* Tables of registers end with a NULL name. Names match in any letter case. */
const struct dry_register *dry_register_at(const struct dry_register *table, uint32_t address);
const struct dry_register *dry_register_named(const struct dry_register *table, const char *name);
const struct dry_field *dry_field_named(const struct dry_field *fields, const char *name);

/* The bits that some field covers. */
uint64_t dry_fields_mask(const struct dry_field *fields);

#define DRY_FIELDS_TEXT_SIZE 320

/* Writes "{TraceEn MTCFreq=3}", or hex if @fields is NULL, and returns @text. */
char *dry_fields_format(const struct dry_field *fields, uint64_t value,
			char text[DRY_FIELDS_TEXT_SIZE]);

#endif
