/* These tune or release what the emulator does not have, and succeed. HSA's headers are left out,
 * so that one signature serves for all: none reads an argument. */
#define IGNORED(name)                                                                              \
    int name(void)                                                                                 \
    {                                                                                              \
        return 0;                                                                                  \
    }

IGNORED(hsa_shut_down)
IGNORED(hsa_executable_freeze)
IGNORED(hsa_memory_register)
IGNORED(hsa_memory_deregister)
IGNORED(hsa_amd_agent_set_async_scratch_limit)
IGNORED(hsa_amd_coherency_set_type)
IGNORED(hsa_amd_enable_logging)
IGNORED(hsa_amd_profiling_async_copy_enable)
IGNORED(hsa_amd_profiling_set_profiler_enabled)
IGNORED(hsa_amd_queue_cu_set_mask)
IGNORED(hsa_amd_queue_set_priority)
IGNORED(hsa_amd_register_system_event_handler)
