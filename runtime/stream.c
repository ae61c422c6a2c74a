/* Streams and events. Both are the vendor's own handles. */
#include "backend.h"

cu2hip_status cu2hip_stream_create(cu2hip_stream **stream)
{
    void *handle = NULL;
    Visit visit;

    REQUIRE(stream);
    *stream = NULL;
    TRY(enter_current_device(&visit));
    TRY(leave_device(&visit, driver.stream_create(&handle, 0), "create a stream"));
    *stream = handle;
    return CU2HIP_OK;
}

cu2hip_status cu2hip_stream_destroy(cu2hip_stream *stream)
{
    Visit visit;

    if (!stream)
        return CU2HIP_OK;
    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.stream_destroy(stream), "destroy the stream");
}

cu2hip_status cu2hip_stream_synchronize(cu2hip_stream *stream)
{
    Visit visit;

    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.stream_synchronize(stream), "wait for the stream");
}

cu2hip_status cu2hip_stream_wait(cu2hip_stream *stream, cu2hip_event *event)
{
    Visit visit;

    REQUIRE(event);
    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.stream_wait(stream, event, 0), "make the stream wait");
}

cu2hip_status cu2hip_event_create(cu2hip_event **event)
{
    void *handle = NULL;
    Visit visit;

    REQUIRE(event);
    *event = NULL;
    TRY(enter_current_device(&visit));
    TRY(leave_device(&visit, driver.event_create(&handle, 0), "create an event"));
    *event = handle;
    return CU2HIP_OK;
}

cu2hip_status cu2hip_event_destroy(cu2hip_event *event)
{
    Visit visit;

    if (!event)
        return CU2HIP_OK;
    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.event_destroy(event), "destroy the event");
}

cu2hip_status cu2hip_event_record(cu2hip_event *event, cu2hip_stream *stream)
{
    Visit visit;

    REQUIRE(event);
    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.event_record(event, stream), "record the event");
}

cu2hip_status cu2hip_event_synchronize(cu2hip_event *event)
{
    Visit visit;

    REQUIRE(event);
    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.event_synchronize(event), "wait for the event");
}

cu2hip_status cu2hip_event_elapsed(cu2hip_event *start, cu2hip_event *end, float *milliseconds)
{
    Visit visit;

    REQUIRE(start);
    REQUIRE(end);
    REQUIRE(milliseconds);
    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.event_elapsed(milliseconds, start, end), "time the events");
}
