#include "support/workers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

typedef struct {
  size_t job;
  pid_t process;
  int pipe;
  gint64 deadline;
  bool killed;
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
  gint64 deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
  *worker = (Worker){job, process, ends[0], deadline, false, g_string_new("")};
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

static JobResult finish(Arena *arena, Worker *worker) {
  int status = -1;
  close(worker->pipe);
  while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR)
    continue;
  JobEnd failure = worker->killed ? JOB_TIMED_OUT : JOB_CRASHED;
  JobResult result = {status == 0 ? JOB_FINISHED : failure, last_line(arena, worker->output)};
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

// Kills the workers that are overdue, then sleeps until one has output or the next is due.
static void wait_for_news(Worker *workers, struct pollfd *pipes, size_t running) {
  gint64 now = g_get_monotonic_time();
  gint64 pause = G_USEC_PER_SEC;
  for (size_t i = 0; i < running; i++) {
    pipes[i] = (struct pollfd){workers[i].pipe, POLLIN, 0};
    if (workers[i].deadline > now) {
      pause = MIN(pause, workers[i].deadline - now);
    } else {
      kill(workers[i].process, SIGKILL);
      workers[i].killed = true;
    }
  }
  poll(pipes, running, (int)(pause / 1000) + 1);
}

JobResult *run_jobs(Arena *arena, size_t count, unsigned parallel, double seconds, JobFunction *function, void *context,
                    JobProgress *progress) {
  // A caller that ignores SIGCHLD passes that on, and then no exit status could be read.
  (void)signal(SIGCHLD, SIG_DFL);
  size_t most = MIN(count, parallel);
  JobResult *results = ARENA_NEW(arena, JobResult, count);
  Worker *workers = ARENA_NEW(arena, Worker, most);
  struct pollfd *pipes = ARENA_NEW(arena, struct pollfd, most);
  for (size_t next = 0, running = 0; next < count || running > 0;) {
    while (next < count && running < most && start(&workers[running], next, seconds, function, context)) {
      running++;
      next++;
    }
    if (running == 0) {
      results[next++].end = JOB_CRASHED;
      continue;
    }
    if (progress)
      progress(next - running, count);
    wait_for_news(workers, pipes, running);
    for (size_t i = running; i-- > 0;) {
      if (pipes[i].revents && !drain(&workers[i])) {
        results[workers[i].job] = finish(arena, &workers[i]);
        workers[i] = workers[--running];
      }
    }
  }
  return results;
}
