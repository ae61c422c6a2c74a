// Device code that stands in front of ROCm's library, for the services that need AMD's driver.

ulong model_print_begin(int to_stderr);
void model_print_word(ulong message, ulong word);
void model_print_text(ulong message, const __generic char *text);
void model_print_end(ulong message);
ulong model_allocate(ulong size);
void model_free(ulong address);
void model_grid_sync(void);
int model_grid_is_valid(void);
ulong model_clock(void);

ulong __ockl_printf_begin(ulong version) { return model_print_begin(0); }
ulong __ockl_fprintf_stderr_begin(void) { return model_print_begin(1); }

static ulong finish(ulong message, uint is_last)
{
    if (is_last)
        model_print_end(message);
    return message;
}

#define APPENDERS(prefix)                                                                          \
    ulong prefix##_append_args(ulong message, uint count, ulong word0, ulong word1, ulong word2,   \
                               ulong word3, ulong word4, ulong word5, ulong word6, uint is_last)   \
    {                                                                                              \
        const ulong words[] = {word0, word1, word2, word3, word4, word5, word6};                   \
        for (uint index = 0; index < count; index++)                                               \
            model_print_word(message, words[index]);                                               \
        return finish(message, is_last);                                                           \
    }                                                                                              \
    ulong prefix##_append_string_n(ulong message, const __generic char *text, ulong length,        \
                                   uint is_last)                                                   \
    {                                                                                              \
        model_print_text(message, text);                                                           \
        return finish(message, is_last);                                                           \
    }

APPENDERS(__ockl_printf)
APPENDERS(__ockl_fprintf)

ulong __ockl_dm_alloc(ulong size) { return model_allocate(size); }
void __ockl_dm_dealloc(ulong address) { model_free(address); }
void __ockl_grid_sync(void) { model_grid_sync(); }
int __ockl_grid_is_valid(void) { return model_grid_is_valid(); }
ulong __ockl_steadyctr_u64(void) { return model_clock(); }
