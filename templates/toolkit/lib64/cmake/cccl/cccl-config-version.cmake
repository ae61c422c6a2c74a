# As in libcu/base.h. Any other is accepted: a copy that the project fetched would give way too.
set(PACKAGE_VERSION 2.8.2)
set(PACKAGE_VERSION_COMPATIBLE TRUE)
set(PACKAGE_VERSION_EXACT TRUE)
