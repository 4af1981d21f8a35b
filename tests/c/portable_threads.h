// Threads and a shared counter, on Windows and on POSIX. C11's own are missing on macOS and in older MSVC.
#ifndef PORTABLE_THREADS_H
#define PORTABLE_THREADS_H

#include <stdlib.h>

typedef struct {
    void (*run)(int index);
    int index;
} Job;

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE Thread;

static DWORD WINAPI run_job(void *job) {
    ((Job *)job)->run(((Job *)job)->index);
    return 0;
}

static inline void start_thread(Thread *thread, Job *job) {
    *thread = CreateThread(NULL, 0, run_job, job, 0, NULL);
    if (!*thread) abort();
}

static inline void join_thread(Thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

static inline void let_others_run(void) {
    SwitchToThread();
}

// Gives the new value.
static inline long add_atomically(volatile long *counter, long amount) {
    return InterlockedExchangeAdd(counter, amount) + amount;
}
#else
#include <pthread.h>
#include <sched.h>

typedef pthread_t Thread;

static void *run_job(void *job) {
    ((Job *)job)->run(((Job *)job)->index);
    return NULL;
}

static inline void start_thread(Thread *thread, Job *job) {
    if (pthread_create(thread, NULL, run_job, job) != 0) abort();
}

static inline void join_thread(Thread thread) {
    pthread_join(thread, NULL);
}

static inline void let_others_run(void) {
    sched_yield();
}

// Gives the new value.
static inline long add_atomically(volatile long *counter, long amount) {
    return __atomic_add_fetch(counter, amount, __ATOMIC_SEQ_CST);
}
#endif

static inline void wait_until(volatile long *counter, long at_least) {
    while (add_atomically(counter, 0) < at_least) let_others_run();
}

enum { MOST_THREADS = 8 };

// Runs `run` on `count` threads, each with its own index, and waits for them all.
static inline void in_parallel(int count, void (*run)(int index)) {
    Thread threads[MOST_THREADS];
    Job jobs[MOST_THREADS];
    for (int i = 0; i < count; i++) {
        jobs[i] = (Job){run, i};
        start_thread(&threads[i], &jobs[i]);
    }
    for (int i = 0; i < count; i++) join_thread(threads[i]);
}

#endif
