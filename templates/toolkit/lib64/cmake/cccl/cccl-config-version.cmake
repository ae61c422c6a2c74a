# CUDA 12.4's release. Any other is accepted: a copy that the project fetched would give way too.
set(PACKAGE_VERSION 2.3.2)
set(PACKAGE_VERSION_COMPATIBLE TRUE)
