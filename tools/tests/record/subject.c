// SPDX-License-Identifier: GPL-2.0-only
/*
 * Usage: subject MODE [ARGUMENT]...
 * The program that the tests record; its call counts are known.
 */
#include <alloca.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define PAGE 4096
#define THREADS 3
#define UNKNOWN_SYSCALL 999
#define CODE_SIZE (2L * PAGE)
#define TABLE_WORDS 512
#define CALLED __attribute__((noinline, used)) static

static volatile long sink;
static volatile long table[TABLE_WORDS];
static char *guarded;
static sigjmp_buf escape;
static char **arguments;

CALLED void leaf(void)
{
	sink++;
}

CALLED void middle(void)
{
	for (int i = 0; i < 3; i++)
		leaf();
}

static long number(void)
{
	return strtol(arguments[0] ? arguments[0] : "100", NULL, 10);
}

CALLED void calls(void)
{
	for (long i = number(); i > 0; i--)
		middle();
}

/* The child calls only code that its parent has run. */
CALLED void fork_calls(void)
{
	calls();
	if (fork() == 0)
		calls();
	else
		wait(NULL);
}

CALLED void handler(int signal)
{
	if (signal == SIGSEGV)
		/* NOLINTNEXTLINE(bugprone-signal-handler): on Linux it is a bare system call. */
		mprotect(guarded, PAGE, PROT_READ | PROT_WRITE);
	else if (signal == SIGFPE || signal == SIGILL)
		siglongjmp(escape, 1);
	else
		leaf();
}

/* Five faults that are mended, and one each that is not and that is an invalid opcode. */
CALLED void faults(void)
{
	guarded = mmap(NULL, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	for (int i = 0; i < 5; i++) {
		mprotect(guarded, PAGE, PROT_NONE);
		sink += i;
		((volatile char *)guarded)[i] = 1;
		sink -= i;
	}
	if (!sigsetjmp(escape, 1))
		__asm__ volatile("xor %%ecx, %%ecx; nop; div %%ecx" ::: "eax", "ecx", "edx");
	if (!sigsetjmp(escape, 1))
		__asm__ volatile("nop; ud2");
}

CALLED void rare_instructions(void)
{
	char from[40] = "", to[sizeof(from)];
	char *source = from, *target = to;
	long count = sizeof(from);

	__asm__ volatile("rep movsb" : "+S"(source), "+D"(target), "+c"(count)::"memory");
	__asm__ volatile("mov $4, %%ecx; 1: nop; loop 1b; jrcxz 2f; nop; 2: jz 3f; 3:" ::: "ecx");
	__asm__ volatile("lock addq $1, %0" : "+m"(sink));
}

/* Every way in which the flow can go, in an order that is the same in each run. */
CALLED void mixture(void)
{
	void (*volatile indirect)(void) = middle;

	indirect();
	rare_instructions();
	raise(SIGUSR1);
	faults();
	middle();
}

/* Signals fall on arbitrary instructions. Prints how many there were. */
CALLED void alarms(void)
{
	ualarm(2000, 2000);
	while (sink < 20)
		table[0]++;
	signal(SIGALRM, SIG_IGN);
	printf("%ld\n", sink);
}

CALLED void *worker(void *index)
{
	char name[] = { 'w', '0' + (long)index, '\0' };

	prctl(PR_SET_NAME, name);
	for (long i = 0; i < 1000 * (long)index; i++) {
		middle();
		if (i % 250 == 0)
			sched_yield();
	}
	return NULL;
}

/* Thread N, whose name is wN, calls middle() 1000 N times. */
CALLED void threads(void)
{
	pthread_t ids[THREADS];

	for (long i = 0; i < THREADS; i++)
		pthread_create(&ids[i], NULL, worker, (void *)(i + 1));
	for (int i = 0; i < THREADS; i++)
		pthread_join(ids[i], NULL);
}

/* The same, in processes that run at once. */
CALLED void processes(void)
{
	for (long i = 1; i <= THREADS; i++) {
		if (fork() == 0) {
			worker((void *)i);
			_exit(0);
		}
	}
	while (wait(NULL) > 0)
		leaf();
}

CALLED void *wait_forever(void *unused)
{
	leaf();
	while (unused == NULL)
		pause();
	return unused;
}

/* That many threads at once, each of which calls leaf(). */
CALLED void crowd(void)
{
	pthread_t id;

	for (long i = number(); i > 0; i--)
		if (pthread_create(&id, NULL, wait_forever, NULL))
			exit(EXIT_FAILURE);
	while (sink < number())
		usleep(1000);
}

CALLED void *hand_over(void *unused)
{
	pthread_t id;

	leaf();
	if (sink == number())
		exit(EXIT_SUCCESS);
	pthread_detach(pthread_self());
	pthread_create(&id, NULL, hand_over, NULL);
	return unused;
}

/* That many threads, each of which calls leaf(), starts the next and ends. */
CALLED void chain(void)
{
	pthread_t id;

	pthread_create(&id, NULL, hand_over, NULL);
	pause();
}

/* Uses that many megabytes of stack. With a second argument it first raises its own limit. */
CALLED void deep(void)
{
	struct rlimit limit;
	volatile char *frame;

	getrlimit(RLIMIT_STACK, &limit);
	limit.rlim_cur = limit.rlim_max;
	if (arguments[1])
		setrlimit(RLIMIT_STACK, &limit);
	signal(SIGSEGV, SIG_DFL);
	frame = alloca(number() << 20);
	*frame = 0;
	middle();
}

/* Asks for three things that valgrind cannot give. */
CALLED void demands(void)
{
	sink = syscall(UNKNOWN_SYSCALL);
	sink = (long)mmap(NULL, 1L << 40, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 20, 20 });
	mprotect((void *)((long)leaf & -PAGE), PAGE, PROT_READ | PROT_WRITE | PROT_EXEC);
}

/* An argument is too long. Valgrind cannot go on after an exec that has failed. */
CALLED void failed_exec(void)
{
	static char text[1 << 18];

	middle();
	memset(text, 'x', sizeof(text) - 1);
	execl("/proc/self/exe", "subject", text, NULL);
}

CALLED void exec(void)
{
	middle();
	execv(arguments[0], arguments);
}

CALLED void *exec_in_thread(void *unused)
{
	exec();
	return unused;
}

CALLED void thread_exec(void)
{
	pthread_t id;

	pthread_create(&id, NULL, exec_in_thread, NULL);
	pause();
}

CALLED void read_table(long rounds)
{
	for (long i = 0; i < rounds; i++)
		(void)table[i % TABLE_WORDS];
}

CALLED void write_table(long rounds)
{
	for (long i = 0; i < rounds; i++)
		table[i % TABLE_WORDS] = 0;
}

/* Three quarters of the time go to the first. */
CALLED void profile(void)
{
	read_table(3 * number());
	write_table(number());
}

/* Asks its parent for a snapshot between two kinds of work. */
CALLED void snapshot(void)
{
	calls();
	kill(getppid(), SIGUSR2);
	usleep(500000);
	read_table(number());
}

CALLED void forever(void)
{
	calls();
	puts("running");
	fflush(stdout);
	for (;;)
		pause();
}

CALLED void avx512(void)
{
	middle();
	__asm__ volatile(".byte 0x62, 0xf1, 0x7d, 0x48, 0xef, 0xc0"); /* vpxord zmm0, zmm0, zmm0 */
	_exit(0);
}

/* Makes a function across the end of a page, which calls its argument that many times. */
static void *generate(unsigned char *writable, unsigned char *executable, int count)
{
	static const unsigned char start[] = { 0x53, 0x48, 0x89,
					       0xfb }; /* push rbx; mov rbx, rdi */
	static const unsigned char call[] = { 0xff, 0xd3 }, end[] = { 0x5b, 0xc3 }; /* pop; ret */
	unsigned char *at = mempcpy(writable + PAGE - 2, start, sizeof(start));

	while (count--)
		at = mempcpy(at, call, sizeof(call));
	memcpy(at, end, sizeof(end));
	return executable + PAGE - 2;
}

CALLED void run_generated(void *code)
{
	((void (*)(void (*)(void)))code)(middle);
}

/* Code that is rewritten, protected, inherited and mapped twice calls middle() 20 times. */
CALLED void jit(void)
{
	const int all = PROT_READ | PROT_WRITE | PROT_EXEC, file = memfd_create("code", 0);
	unsigned char *code = mmap(NULL, CODE_SIZE, all, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
		      *alias;
	void *function;

	run_generated(generate(code, code, 1));
	function = generate(code, code, 2);
	run_generated(function);
	mprotect(code, CODE_SIZE, all);
	run_generated(function);
	if (fork() == 0) {
		run_generated(function);
		run_generated(generate(code, code, 4));
		_exit(0);
	}
	wait(NULL);
	run_generated(function);

	if (ftruncate(file, CODE_SIZE))
		exit(EXIT_FAILURE);
	code = mmap(NULL, CODE_SIZE, PROT_READ | PROT_EXEC, MAP_SHARED, file, 0);
	alias = mmap(NULL, CODE_SIZE, PROT_WRITE, MAP_SHARED, file, 0);
	run_generated(generate(alias, code, 1));
	run_generated(generate(alias, code, 6));
}

#define MODE(function)              \
	{                           \
#function, function \
	}

static const struct {
	const char *name;
	void (*run)(void);
} modes[] = {
	MODE(calls),   MODE(mixture),	  MODE(alarms),	    MODE(threads),  MODE(processes),
	MODE(exec),    MODE(thread_exec), MODE(profile),    MODE(snapshot), MODE(forever),
	MODE(avx512),  MODE(jit),	  MODE(crowd),	    MODE(chain),    MODE(deep),
	MODE(demands), MODE(failed_exec), MODE(fork_calls),
};

int main(int argc, char **argv)
{
	static const int handled[] = { SIGUSR1, SIGALRM, SIGSEGV, SIGFPE, SIGILL };

	arguments = argv + 2;
	for (size_t i = 0; argc > 1 && i < sizeof(modes) / sizeof(*modes); i++) {
		if (strcmp(argv[1], modes[i].name) != 0)
			continue;
		for (size_t j = 0; modes[i].run != avx512 && j < sizeof(handled) / sizeof(int); j++)
			signal(handled[j], handler);
		modes[i].run();
		return EXIT_SUCCESS;
	}
	return EXIT_FAILURE;
}
