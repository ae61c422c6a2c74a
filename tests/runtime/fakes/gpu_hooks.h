/* What each fake driver offers to the tests, which play the host program. */
#ifndef FAKE_GPU_HOOKS_H
#define FAKE_GPU_HOOKS_H

void fake_select_device(int device);
int fake_selected_device(void); /* -1 for none, -2 if the driver's state was disturbed */
int fake_device_of_last_allocation(void);
int fake_fine_grained_allocations(void);
int fake_live_objects(void);
/* Makes one call fail after so many have passed. Returns what was left of the previous count. */
int fake_fail_after(int calls);

#endif
