/* Ranks are child processes, each with a socket to the parent. A rank's end closes its socket,
 * which is how the parent learns of it at once. */
#include "ranks.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60, ALL_ARRIVED = -1, TIMED_OUT = -2 };

static pid_t children[MAX_RANKS];
static int sockets[MAX_RANKS];

static void die(const char *what)
{
    perror(what);
    exit(EXIT_FAILURE);
}

void all_gather(const Rank *rank, const void *own, size_t size, void *all)
{
    const ssize_t total = (ssize_t)size * rank->count;

    if (send(rank->socket, own, size, MSG_NOSIGNAL) < 0 ||
        recv(rank->socket, all, total, 0) != total)
        die("exchanging with the other ranks");
}

void barrier(const Rank *rank)
{
    char all[MAX_RANKS];

    all_gather(rank, "", 1, all);
}

static void start_rank(int number, int count, void (*work)(const Rank *))
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) != 0)
        die("socketpair");
    children[number] = fork();
    if (children[number] < 0)
        die("fork");
    if (children[number] == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ends[0]);
        work(&(Rank){number, count, ends[1]});
        exit(EXIT_SUCCESS);
    }
    close(ends[1]);
    sockets[number] = ends[0];
}

/* Passes one round of messages on. Gives the number of a rank that has ended instead, if any. */
static int relay(int count)
{
    char all[MAX_RANKS * MAX_MESSAGE];
    struct pollfd waits[MAX_RANKS];
    ssize_t size = 0;

    for (int i = 0; i < count; i++)
        waits[i] = (struct pollfd){sockets[i], POLLIN, 0};
    for (int arrived = 0; arrived < count; arrived++) {
        int from = 0;

        if (poll(waits, count, PATIENCE_SECONDS * 1000) <= 0)
            return TIMED_OUT;
        while (!waits[from].revents)
            from++;
        size = recv(sockets[from], all, 0, MSG_PEEK | MSG_TRUNC | MSG_DONTWAIT);
        if (size <= 0 || size > MAX_MESSAGE)
            return from;
        recv(sockets[from], all + from * size, size, 0);
        waits[from].events = 0; /* from now on, only its end wakes us */
    }
    for (int i = 0; i < count; i++)
        send(sockets[i], all, count * size, MSG_NOSIGNAL);
    return ALL_ARRIVED;
}

static int await_rank(int number)
{
    int status = 0;

    waitpid(children[number], &status, 0);
    children[number] = 0;
    if (WIFSIGNALED(status))
        fprintf(stderr, "rank %d was ended by signal %d\n", number, WTERMSIG(status));
    else if (WEXITSTATUS(status) != 0)
        fprintf(stderr, "rank %d exited with %d\n", number, WEXITSTATUS(status));
    return WIFSIGNALED(status) ? EXIT_FAILURE : WEXITSTATUS(status);
}

int run_ranks(int count, void (*work)(const Rank *))
{
    int ended = ALL_ARRIVED;

    for (int i = 0; i < count; i++)
        start_rank(i, count, work);
    while (ended == ALL_ARRIVED)
        ended = relay(count);
    if (ended == TIMED_OUT)
        fprintf(stderr, "a rank has not answered for %d seconds\n", PATIENCE_SECONDS);

    int code = ended == TIMED_OUT ? EXIT_FAILURE : await_rank(ended);
    for (int i = 0; i < count; i++) {
        if (children[i] && code == EXIT_SUCCESS) {
            code = await_rank(i);
        } else if (children[i]) {
            kill(children[i], SIGKILL);
            waitpid(children[i], NULL, 0);
        }
    }
    return code;
}
