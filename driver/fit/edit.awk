# SPDX-License-Identifier: GPL-2.0-only
# Reads a compiler's errors and then a file of the shim, and prints the file with a change to each
# definition that has an error. Every line keeps its number. It relies on clang-format's layout.
#
#   the error is in           what happens
#   a function's parameters   They become the tree's own, unless the tree has more of them.
#   a function's body, or     The function only reports that it does not fit.
#     else its prototype
#   anything else             It goes, and the symbol is missing.

# The errors: error[LINE] is the first on that line of the source.
FNR == NR {
	if (/(error|warning): /) {
		message = /error: / ? substr($0, index($0, "error: ") + length("error: ")) : ""
		place = index($0, source ":") == 1 ? $0 : inlined_at
		inlined_at = ""
	} else if (/inlined from / && index($0, source ":")) {
		inlined_at = substr($0, index($0, source ":"))
		next
	} else if (/in expansion of macro/ && index($0, source ":") == 1) {
		place = $0
	} else {
		next
	}
	number = substr(place, length(source) + 2) + 0
	if (message != "" && number && !(number in error))
		error[number] = message
	next
}

# The file, whose first line is a #line. Directives and comments belong to no definition.
{
	n = FNR - 1
	text[n] = $0
	directive[n] = /^#/ || (directive[n - 1] && text[n - 1] ~ /\\$/)
	if (/^#include/ && (n in error) && !strict)
		text[n] = ""
	if (directive[n] || (!first && /^(\/\/|\/\*| \*|$)/))
		next
	if (!first)
		first = n
	if (/^\{/)
		body = n
	if (/^\{/ || /\{$/)
		open = 1
	else if (/^\}/)
		open = 0
	if (!open && /(^\}|;)( \/\*.*)?$/) {
		fit(first, body, n)
		first = body = 0
	}
}

END {
	for (i = 0; i <= n; i++)
		print text[i]
}

function fit(first, body, last,    at, name) {
	for (at = first; at <= last && (!(at in error) || directive[at]); at++)
		;
	if (at > last)
		return
	if (error[at] ~ /^conflicting types for '/ && text[at] !~ /^static/ && head_end(at)) {
		name = error[at]
		gsub(/^[^']*'|'.*/, "", name)
		if (adopt_parameters(name, at) || strict)
			return
		clear(first, last)
		# Under another name in C, which has no prototype. It still wins over a weak default.
		text[at] = "void misfit_" name "(void) __asm__(\"" name "\"); " \
			"void misfit_" name "(void) " report("\"" name "\"", at) " }"
	} else if (strict || text[first] ~ /^(asm|[a-z]*_initcall)\(/) {
		return
	} else if (body && at > body && text[body] == "{") {
		clear(body, last - 1)
		text[body] = report("__func__", at)
	} else {
		clear(first, last)
	}
}

function clear(from, to) {
	for (; from <= to; from++)
		if (!directive[from])
			text[from] = ""
}

# The start of a body.
function report(name, at,    why) {
	why = error[at]
	sub(/(; have| \{aka| \[-W).*/, "", why)
	gsub(/["\\]/, "", why)
	return "{ void shim_misfit(const char *, const char *) __attribute__((__noreturn__)); " \
		"shim_misfit(" name ", \"" substr(source, length("drypmu/") + 1) ":" at ": " why "\");"
}

# The line on which the parameters that start at @at end; 0 if it has none.
function head_end(at,    head) {
	for (head = text[at]; head ~ /\(/ && at <= n; head = head text[++at])
		if (gsub(/\(/, "(", head) == gsub(/\)/, ")", head))
			return at
	return 0
}

# What the parentheses that start @rest hold. Sets "commas" to the number at their own level.
function enclosed(rest,    i, c, depth) {
	commas = 0
	for (i = 1; i <= length(rest); i++) {
		c = substr(rest, i, 1)
		depth += (c == "(") - (c == ")")
		commas += c == "," && depth == 1
		if (!depth)
			break
	}
	return substr(rest, 1, i)
}

# The first mention of a function is its declaration.
function declared_parameters(name,    line, found) {
	while ((getline line <declarations) > 0 && found !~ /[;{]/) {
		if (found != "")
			found = found " " line
		else if (match(" " line, "[^A-Za-z0-9_]" name " *\\("))
			found = substr(line, RSTART + RLENGTH - 2)
	}
	close(declarations)
	return enclosed(found)
}

# A parameter that the tree declares without a name keeps the shim's.
function with_names(theirs, ours,    their, our, count, i, list) {
	count = split(substr(theirs, 2, length(theirs) - 2), their, ",")
	if (theirs ours ~ /\(.*\(.*\(/ || count != split(substr(ours, 2, length(ours) - 2), our, ","))
		return theirs
	for (i = 1; i <= count; i++) {
		if (their[i] ~ /(\*|^ *[A-Za-z_0-9]+) *$/ && match(our[i], /[ *][a-z_]+$/))
			their[i] = their[i] " " substr(our[i], RSTART + 1)
		list = list (i > 1 ? "," : "") their[i]
	}
	return "(" list ")"
}

# The body then compiles only if what it uses still has its name. It would ignore a new parameter.
function adopt_parameters(name, at,    end, head, i, start, ours, our_commas, theirs) {
	end = head_end(at)
	for (i = at; i <= end; i++)
		head = head text[i]
	# ALLOCATOR(name) comes before the parameters.
	start = match(head, /^[^(]*[A-Z]\([a-z_]*\)\(/) ? RLENGTH : index(head, "(")
	ours = enclosed(substr(head, start))
	our_commas = commas
	theirs = with_names(declared_parameters(name), ours)
	if (theirs == "" || theirs == ours || commas > our_commas)
		return 0
	clear(at, end)
	text[at] = substr(head, 1, start - 1) theirs substr(head, start + length(ours))
	return 1
}
