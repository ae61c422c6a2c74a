/* Managed memory, which HSA calls SVM. HIP maps host memory and then lets the GPUs at it. Nothing
 * migrates: advice and prefetches are only remembered, for hipMemRangeGetAttribute. */
#include "hsa/copies.h"
#include "hsa/regions.h"

/* What is known of one page. An agent is its handle, or 0 for none. */
typedef struct {
    uint8_t coarse, read_mostly, preferred_agent, prefetched_to;
    uint32_t agents_in_place; /* a bit for each handle */
} Advice;

typedef struct {
    Block *block;
    Advice *first, *end;
} Pages;

static size_t page_index(const Block *block, uint64_t address)
{
    return address / PAGE - block->start / PAGE;
}

static size_t page_count(const Block *block)
{
    return page_index(block, block->start + block->size - 1) + 1;
}

/* There are none if the range is not managed memory. */
static Pages pages_of(const void *start, size_t size)
{
    Block *block = size ? block_at((uint64_t)start, FROM_SVM) : NULL;

    if (!block)
        return (Pages){0};

    Advice *advice = block->details;
    size_t end = page_index(block, (uint64_t)start + size - 1) + 1;

    return (Pages){block, advice + page_index(block, (uint64_t)start),
                   advice + (end < page_count(block) ? end : page_count(block))};
}

static void advise(Advice *page, hsa_amd_svm_attribute_pair_t pair)
{
    switch (pair.attribute) {
    case HSA_AMD_SVM_ATTRIB_GLOBAL_FLAG:
        page->coarse = pair.value == HSA_AMD_SVM_GLOBAL_FLAG_COARSE_GRAINED;
        break;
    case HSA_AMD_SVM_ATTRIB_READ_MOSTLY:
        page->read_mostly = pair.value != 0;
        break;
    case HSA_AMD_SVM_ATTRIB_PREFERRED_LOCATION:
        page->preferred_agent = pair.value;
        break;
    case HSA_AMD_SVM_ATTRIB_PREFETCH_LOCATION:
        page->prefetched_to = pair.value;
        break;
    case HSA_AMD_SVM_ATTRIB_AGENT_ACCESSIBLE_IN_PLACE:
        page->agents_in_place |= 1u << pair.value;
        break;
    case HSA_AMD_SVM_ATTRIB_AGENT_ACCESSIBLE:
        page->agents_in_place &= ~(1u << pair.value);
        break;
    default:
        break;
    }
}

static void advise_pages(Pages pages, hsa_amd_svm_attribute_pair_t pair)
{
    for (Advice *page = pages.first; page < pages.end; page++)
        advise(page, pair);
    if (pages.block && pair.attribute == HSA_AMD_SVM_ATTRIB_GLOBAL_FLAG) {
        pages.block->kind = pages.first->coarse ? MEMORY_HOST : MEMORY_HOST_FINE;
        note_changed_block();
    }
}

/* HIP opens new memory to every GPU. Advice to the same effect is for part of a block. */
static bool is_new_memory(uint64_t start, size_t size, const hsa_amd_svm_attribute_pair_t *first)
{
    const Block *old = any_block_at(start);

    if (first->attribute != HSA_AMD_SVM_ATTRIB_AGENT_ACCESSIBLE)
        return false;
    return !old || old->origin == FROM_LOCKING ||
           (old->origin == FROM_SVM && start + size > old->start + old->size);
}

static void add_managed_block(uint64_t start, size_t size)
{
    Block block = {start,       size,      FROM_SVM,  MEMORY_HOST_FINE,
                   {CPU_AGENT}, EVERY_GPU, EVERY_GPU, NULL};

    block.details = allocate(page_count(&block) * sizeof(Advice));
    add_block(block);
}

hsa_status_t hsa_amd_svm_attributes_set(void *ptr, size_t size,
                                        hsa_amd_svm_attribute_pair_t *attribute_list,
                                        size_t attribute_count)
{
    lock_regions();
    if (size && attribute_count && is_new_memory((uint64_t)ptr, size, attribute_list))
        add_managed_block((uint64_t)ptr, size);
    for (size_t i = 0; i < attribute_count; i++)
        advise_pages(pages_of(ptr, size), attribute_list[i]);
    unlock_regions();
    return OK;
}

static uint64_t advice_on(const Advice *page, hsa_amd_svm_attribute_pair_t question)
{
    switch (question.attribute) {
    case HSA_AMD_SVM_ATTRIB_GLOBAL_FLAG:
        return page->coarse;
    case HSA_AMD_SVM_ATTRIB_READ_MOSTLY:
        return page->read_mostly;
    case HSA_AMD_SVM_ATTRIB_PREFERRED_LOCATION:
        return page->preferred_agent;
    case HSA_AMD_SVM_ATTRIB_PREFETCH_LOCATION:
        return page->prefetched_to;
    case HSA_AMD_SVM_ATTRIB_ACCESS_QUERY:
        return page->agents_in_place >> question.value & 1;
    default:
        return 0;
    }
}

/* Where pages differ, the answer is "none". */
static void answer_for(Pages pages, hsa_amd_svm_attribute_pair_t *pair)
{
    uint64_t value = pages.block ? advice_on(pages.first, *pair) : 0;
    bool uniform = true;

    for (const Advice *page = pages.first; page < pages.end; page++)
        uniform &= advice_on(page, *pair) == value;
    if (pair->attribute == HSA_AMD_SVM_ATTRIB_ACCESS_QUERY)
        pair->attribute = uniform && value ? HSA_AMD_SVM_ATTRIB_AGENT_ACCESSIBLE_IN_PLACE
                                           : HSA_AMD_SVM_ATTRIB_AGENT_ACCESSIBLE;
    else if (pair->attribute == HSA_AMD_SVM_ATTRIB_GLOBAL_FLAG && !uniform)
        pair->value = HSA_AMD_SVM_GLOBAL_FLAG_INDETERMINATE;
    else
        pair->value = uniform ? value : 0;
}

hsa_status_t hsa_amd_svm_attributes_get(void *ptr, size_t size,
                                        hsa_amd_svm_attribute_pair_t *attribute_list,
                                        size_t attribute_count)
{
    lock_regions();
    for (size_t i = 0; i < attribute_count; i++)
        answer_for(pages_of(ptr, size), &attribute_list[i]);
    unlock_regions();
    return OK;
}

hsa_status_t hsa_amd_svm_prefetch_async(void *ptr, size_t size, hsa_agent_t agent,
                                        uint32_t num_dep_signals, const hsa_signal_t *dep_signals,
                                        hsa_signal_t completion_signal)
{
    hsa_amd_svm_attribute_pair_t place = {HSA_AMD_SVM_ATTRIB_PREFETCH_LOCATION, agent.handle};

    hsa_amd_svm_attributes_set(ptr, size, &place, 1);
    return queue_copy((Copy){0}, num_dep_signals, dep_signals, completion_signal);
}
