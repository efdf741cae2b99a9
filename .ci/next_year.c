/* Preloaded, this puts a process's calendar a year ahead, and leaves its monotonic clock alone.
 *
 * libfaketime 0.9.10 cannot be used: it breaks Python 3.11's sleep and Redis's allocator, and it
 * shows every new file as a year old. START is the real time at which the run began. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define DAY 86400L
#define AHEAD (366 * DAY)
#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

/* Allocators ask the time as they start, and dlsym allocates, so this asks the kernel. */
int clock_gettime(clockid_t clock, struct timespec *now) {
  int failed = syscall(SYS_clock_gettime, clock, now);
  if (!failed && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) now->tv_sec += AHEAD;
  return failed;
}

int gettimeofday(struct timeval *now, void *zone) {
  int failed = syscall(SYS_gettimeofday, now, zone);
  if (!failed && now) now->tv_sec += AHEAD;
  return failed;
}

time_t time(time_t *out) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return out ? *out = now.tv_sec : now.tv_sec;
}

/* Only what this run wrote moves. Older files are a year older, and their bytecode stays valid. */
static void move(struct timespec *stamp) {
  if (stamp->tv_sec >= START && stamp->tv_sec < START + DAY) stamp->tv_sec += AHEAD;
}

#define STAT(name, parameters, ...)                                               \
  int name parameters {                                                           \
    int failed = REAL(name)(__VA_ARGS__);                                         \
    if (!failed) move(&file->st_atim), move(&file->st_mtim), move(&file->st_ctim); \
    return failed;                                                                \
  }
#define STATS(bits)                                                               \
  STAT(stat##bits, (const char *path, struct stat##bits *file), path, file)       \
  STAT(lstat##bits, (const char *path, struct stat##bits *file), path, file)      \
  STAT(fstat##bits, (int fd, struct stat##bits *file), fd, file)                  \
  STAT(fstatat##bits, (int fd, const char *path, struct stat##bits *file, int flags), fd, path, file, flags)
STATS()
STATS(64)

/* The kernel waits by the real calendar. A monotonic deadline, counted from boot, is far smaller. */
#define WAIT(name, parameters, ...)                                               \
  int name parameters {                                                           \
    struct timespec deadline = *until;                                            \
    if (deadline.tv_sec > START + DAY) deadline.tv_sec -= AHEAD;                  \
    return REAL(name)(__VA_ARGS__, &deadline);                                    \
  }
typedef const struct timespec *Until;
WAIT(sem_timedwait, (sem_t *sem, Until until), sem)
WAIT(sem_clockwait, (sem_t *sem, clockid_t clock, Until until), sem, clock)
WAIT(pthread_cond_timedwait, (pthread_cond_t *cond, pthread_mutex_t *lock, Until until), cond, lock)
WAIT(pthread_cond_clockwait, (pthread_cond_t *cond, pthread_mutex_t *lock, clockid_t clock, Until until), cond, lock, clock)
