#include "support/workers.h"

#include "support/memory.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { MEASURE_MICROSECONDS = MEMORY_POLL_MILLISECONDS * 1000 };

typedef struct {
  size_t job;
  pid_t process;
  int pipe;
  gint64 deadline, next_measure;
  JobEnd failure; // why it was killed, or else JOB_CRASHED
  GString *output;
} Worker;

G_GNUC_NORETURN static void run_child(pid_t parent, int pipe, size_t job, JobFunction *function, void *context) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  FILE *out = fdopen(pipe, "w");
  if (!out || getppid() != parent)
    _exit(1);
  function(job, out, context);
  _exit(fflush(out) == 0 ? 0 : 1);
}

static bool start(Worker *worker, size_t job, double seconds, JobFunction *function, void *context) {
  int ends[2];
  if (pipe(ends) != 0)
    return false;
  pid_t parent = getpid();
  pid_t process = fork();
  if (process == 0) {
    close(ends[0]);
    run_child(parent, ends[1], job, function, context);
  }
  close(ends[1]);
  if (process < 0) {
    close(ends[0]);
    return false;
  }
  gint64 now = g_get_monotonic_time(), deadline = now + (gint64)(seconds * G_USEC_PER_SEC);
  *worker = (Worker){job, process, ends[0], deadline, now + MEASURE_MICROSECONDS, JOB_CRASHED, g_string_new("")};
  return true;
}

static const char *last_line(Arena *arena, const GString *output) {
  const char *end = strrchr(output->str, '\n');
  if (!end)
    return NULL;
  const char *start = end;
  while (start > output->str && start[-1] != '\n')
    start--;
  return arena_string(arena, start, (size_t)(end - start));
}

// Of all the children that have been waited for.
static double children_seconds(void) {
  struct rusage usage = {0};
  getrusage(RUSAGE_CHILDREN, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

static JobResult finish(Arena *arena, Worker *worker) {
  int status = -1;
  double before = children_seconds();
  close(worker->pipe);
  while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR)
    continue;
  JobResult result = {status == 0 ? JOB_FINISHED : worker->failure, last_line(arena, worker->output),
                      children_seconds() - before};
  g_string_free(worker->output, TRUE);
  return result;
}

// Takes in what the worker has written. False once it has no more to say.
static bool drain(Worker *worker) {
  char buffer[4096];
  ssize_t length = read(worker->pipe, buffer, sizeof buffer);
  if (length > 0)
    g_string_append_len(worker->output, buffer, length);
  return length > 0 || (length < 0 && errno == EINTR);
}

static void enforce_limits(Worker *worker, size_t most_bytes) {
  gint64 now = g_get_monotonic_time();
  if (worker->failure != JOB_CRASHED || now < MIN(worker->deadline, worker->next_measure))
    return;
  worker->next_measure = now + MEASURE_MICROSECONDS;
  if (most_bytes && memory_held(worker->process) > most_bytes)
    worker->failure = JOB_OUT_OF_MEMORY;
  else if (now >= worker->deadline)
    worker->failure = JOB_TIMED_OUT;
  if (worker->failure != JOB_CRASHED)
    kill(worker->process, SIGKILL);
}

// Sleeps until a worker has output, or the limits are due to be enforced again.
static void wait_for_news(Worker *workers, struct pollfd *pipes, size_t running, size_t most_bytes) {
  for (size_t i = 0; i < running; i++) {
    pipes[i] = (struct pollfd){workers[i].pipe, POLLIN, 0};
    enforce_limits(&workers[i], most_bytes);
  }
  poll(pipes, running, MEMORY_POLL_MILLISECONDS);
}

JobResult *run_jobs(Arena *arena, size_t count, JobLimits limits, JobFunction *function, void *context,
                    JobProgress *progress) {
  // A caller that ignores SIGCHLD passes that on, and then no exit status could be read.
  (void)signal(SIGCHLD, SIG_DFL);
  size_t most = MIN(count, limits.parallel);
  size_t most_bytes = limits.bytes && count ? limits.bytes + memory_held(getpid()) : 0;
  JobResult *results = ARENA_NEW(arena, JobResult, count);
  Worker *workers = ARENA_NEW(arena, Worker, most);
  struct pollfd *pipes = ARENA_NEW(arena, struct pollfd, most);
  for (size_t next = 0, running = 0; next < count || running > 0;) {
    while (next < count && running < most && start(&workers[running], next, limits.seconds, function, context)) {
      running++;
      next++;
    }
    if (running == 0) {
      results[next++].end = JOB_CRASHED;
      continue;
    }
    if (progress)
      progress(next - running, count);
    wait_for_news(workers, pipes, running, most_bytes);
    for (size_t i = running; i-- > 0;) {
      if (pipes[i].revents && !drain(&workers[i])) {
        results[workers[i].job] = finish(arena, &workers[i]);
        workers[i] = workers[--running];
      }
    }
  }
  return results;
}

const char *job_reason(Arena *arena, JobEnd end, JobLimits limits, const char *reason) {
  switch (end) {
  case JOB_TIMED_OUT: return arena_printf(arena, "timeout after %g s: %s", limits.seconds, reason);
  case JOB_OUT_OF_MEMORY:
    return arena_printf(arena, "over the memory limit of %zu MiB: %s", limits.bytes >> 20, reason);
  case JOB_CRASHED: return arena_printf(arena, "the prover's process died: %s", reason);
  case JOB_FINISHED: break;
  }
  return reason;
}
