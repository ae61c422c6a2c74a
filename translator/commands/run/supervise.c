#include "commands/run/supervise.h"

#include "base/files.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void become_command(char **command, const sigset_t *mask)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, mask, NULL);
    execvp(command[0], command);

    int status = errno == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE;

    complain("cannot run '%s': %s", command[0], strerror(errno));
    _exit(status);
}

int supervise(char **command)
{
    const int awaited[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    sigset_t set, before;
    siginfo_t received;
    int status = 0;

    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(awaited); i++)
        sigaddset(&set, awaited[i]);
    sigprocmask(SIG_BLOCK, &set, &before);
    signal(SIGCHLD, SIG_DFL);
    fflush(NULL);

    pid_t child = fork();

    if (child == 0)
        become_command(command, &before);
    if (child < 0) {
        complain("cannot start '%s': %s", command[0], strerror(errno));
        return EXIT_NOT_EXECUTABLE;
    }
    while (waitpid(child, &status, WNOHANG) == 0) {
        /* What the terminal sends, the child has got as well. */
        if (sigwaitinfo(&set, &received) > 0 && received.si_signo != SIGCHLD &&
            received.si_code != SI_KERNEL)
            kill(child, received.si_signo);
    }
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    /* A shell would have said so. */
    if (WTERMSIG(status) != SIGINT && WTERMSIG(status) != SIGPIPE)
        fprintf(stderr, "cu2hip run: '%s' was ended by a signal: %s\n", command[0],
                strsignal(WTERMSIG(status)));
    return EXIT_SIGNALLED + WTERMSIG(status);
}
