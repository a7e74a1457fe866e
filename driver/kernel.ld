/* SPDX-License-Identifier: GPL-2.0-only */
/* Gathers what the kernel's own linker script would. The rest keeps its sections. */
SECTIONS
{
	/* The helpers from lib/ need no initcalls for what perf asks of them. */
	/DISCARD/ : {
		build/lib/*(.initcall*)
	}
	.text 0 : {
		shim_text_start = .;
		*(.text .text.* .init.text .noinstr.text .sched.text .spinlock.text)
		shim_text_end = .;
	}
	.data.percpu 0 : ALIGN(4096) {
		shim_percpu_start = .;
		*(.data..percpu*)
		. = ALIGN(4096);
		shim_percpu_end = .;
	}
	.data.initcalls 0 : {
		shim_x86_early_initcalls = .;
		build/arch/x86/*(.initcallearly.init)
		shim_x86_initcalls = .;
		build/arch/x86/*(SORT_BY_NAME(.initcall[0-7]*.init))
		shim_arcv2_initcalls = .;
		*.arcv2.o(.initcall*.init)
		shim_arc700_initcalls = .;
		*.arc700.o(.initcall*.init)
		shim_core_initcalls = .;
		*(SORT_BY_NAME(.initcall*.init))
		shim_initcalls_end = .;
	}
	.rodata.exceptions 0 : {
		shim_exceptions = .;
		*(__ex_table)
		shim_exceptions_end = .;
	}
	/DISCARD/ : {
		*(.discard .discard.* .export_symbol .modinfo .altinstructions .smp_locks)
	}
}
