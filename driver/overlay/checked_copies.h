/* SPDX-License-Identifier: GPL-2.0-only */
/* With ASan, sends the copies of the code under test through host/sanitizers.c. */
asm(".irp name, memcpy, memmove, memset\n"
    ".set \\name, host_checked_\\name\n"
    ".set __asan_\\name, host_checked_\\name\n"
    ".endr\n");
