/* Messages over a socket. */
#include "syntax/clang/protocol.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

enum { POLL_MILLISECONDS = 100 };

static bool send_bytes(int socket, const char *bytes, size_t left)
{
    while (left) {
        ssize_t sent = send(socket, bytes, left, MSG_NOSIGNAL);

        if (sent < 0 && errno == EINTR)
            continue;
        if (sent < 0)
            return false;
        bytes += sent;
        left -= (size_t)sent;
    }
    return true;
}

bool send_message(int socket, Str message)
{
    return send_bytes(socket, (const char *)&message.length, sizeof message.length) &&
           send_bytes(socket, message.data, message.length);
}

static bool receive_bytes(int socket, char *bytes, size_t left)
{
    while (left) {
        ssize_t received = recv(socket, bytes, left, 0);

        if (received < 0 && errno == EINTR)
            continue;
        if (received <= 0)
            return false;
        bytes += received;
        left -= (size_t)received;
    }
    return true;
}

bool receive_message(Arena *arena, int socket, Str *message, KeepWaiting keep_waiting,
                     void *context)
{
    struct pollfd readable = {.fd = socket, .events = POLLIN};
    size_t length;

    while (keep_waiting && poll(&readable, 1, POLL_MILLISECONDS) <= 0)
        if (!keep_waiting(context))
            return false;
    if (!receive_bytes(socket, (char *)&length, sizeof length))
        return false;

    char *bytes = arena_alloc(arena, length + 1);

    *message = (Str){bytes, length};
    return receive_bytes(socket, bytes, length);
}
